import type { Stage } from '../stage.ts';

export const panels = {
  name: 'panels',
  activity: 'Splitting panels',
  scope: 'figure',
  version: 1,
  reads: ['caption', 'text'],
  writes: ['panels'],
  models: ['classifier', 'panel-owners'],
} as const satisfies Stage;
