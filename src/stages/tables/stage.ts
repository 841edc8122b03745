import type { Stage } from '../stage.ts';

export const tables = {
  name: 'tables',
  activity: 'Reading tables',
  scope: 'document',
  version: 1,
  reads: ['sheets'],
  writes: ['tables'],
  models: ['localiser', 'recogniser'],
} as const satisfies Stage;
