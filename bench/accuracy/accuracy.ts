import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyseCommand, defaultResults, printTable, run } from '../support.ts';
import { drawConfusion } from './confusion.ts';
import { score, UNJUDGED_STAGES } from './score.ts';
import type { Score } from './tally.ts';
import { readTruth } from './truth.ts';

export interface AccuracyOptions {
  truth?: string;
  results?: string;
  against?: string;
  misses?: boolean;
}

export async function benchAccuracy(folder: string, flags: string[], options: AccuracyOptions): Promise<void> {
  const truth = readTruth(options.truth ?? join(folder, 'truth.json'));
  const results = options.results ?? defaultResults(folder);
  if (!options.results) await run(analyseCommand(folder, results, UNJUDGED_STAGES[truth.task], flags)).finished;
  const now = score(truth, results);
  if (options.misses) for (const [thing, what] of now.misses) console.log(`${thing}: ${what}`);
  if (options.against) compare(score(truth, options.against), now);
  else printTable({ score: now.measures });
  if (now.verdicts) {
    writeFileSync(join(results, 'confusion.svg'), drawConfusion(now.verdicts));
    console.log(`The confusion matrix is in ${join(results, 'confusion.svg')}`);
  }
}

function compare(before: Score, now: Score): void {
  for (const [thing, what] of before.misses) if (!now.misses.has(thing)) console.log(`mended  ${thing}: was ${what}`);
  for (const [thing, what] of now.misses) if (!before.misses.has(thing)) console.log(`broken  ${thing}: ${what}`);
  const change = Object.entries(now.measures).map(([name, value]) => [
    name,
    value && value - (before.measures[name] ?? 0),
  ]);
  printTable({ before: before.measures, now: now.measures, change: Object.fromEntries(change) });
}
