import type { Stage } from '../stage.ts';

export const layout = {
  name: 'layout',
  activity: 'Finding figures',
  scope: 'document',
  version: 1,
  reads: [],
  writes: ['figures', 'sheets'],
  settings: ['scans'],
} as const satisfies Stage;
