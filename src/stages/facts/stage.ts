import type { Stage } from '../stage.ts';

export const facts = {
  name: 'facts',
  activity: 'Reading the title and licence',
  scope: 'document',
  version: 1,
  reads: ['sheets'],
  writes: ['source'],
} as const satisfies Stage;
