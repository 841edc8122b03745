import type { Stage } from '../stage.ts';

export const tiles = {
  name: 'tiles',
  activity: 'Finding photographs and blots',
  scope: 'figure',
  version: 1,
  reads: ['caption', 'text', 'panels', 'modality'],
  writes: ['tiles'],
} as const satisfies Stage;
