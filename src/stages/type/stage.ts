import type { Stage } from '../stage.ts';

export const type = {
  name: 'type',
  activity: "Judging the figure's type",
  scope: 'figure',
  version: 1,
  reads: ['caption'],
  writes: ['typeVerdict'],
  settings: ['typeClassifier'],
} as const satisfies Stage;
