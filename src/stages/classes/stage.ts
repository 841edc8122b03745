import type { Stage } from '../stage.ts';

export const classes = {
  name: 'classes',
  activity: 'Classifying panels',
  scope: 'figure',
  version: 1,
  reads: ['caption', 'text', 'panels'],
  writes: ['modality', 'features'],
  models: ['classifier'],
} as const satisfies Stage;
