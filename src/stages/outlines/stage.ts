import type { Stage } from '../stage.ts';
import { text } from '../text/stage.ts';

/** Apart from the text stage, so that moving one line does not read a whole figure again. */
export const outlines = {
  ...text,
  name: 'outlines',
  activity: 'Reading outlined text',
  reads: ['outlines'],
  writes: ['readings'],
} as const satisfies Stage;
