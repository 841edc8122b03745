import type { Stage } from '../stage.ts';

export const text = {
  name: 'text',
  activity: 'Reading text',
  scope: 'figure',
  version: 2,
  reads: [],
  writes: ['text', 'heatmap'],
  models: ['localiser', 'full-resolution-localiser', 'recogniser'],
  settings: ['reader', 'localiser'],
} as const satisfies Stage;
