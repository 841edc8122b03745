import type { Stage } from '../stage.ts';

export const charts = {
  name: 'charts',
  activity: 'Reading charts',
  scope: 'panel',
  version: 1,
  reads: ['text', 'panels', 'modality'],
  writes: ['charts'],
  models: ['charts'],
} as const satisfies Stage;
