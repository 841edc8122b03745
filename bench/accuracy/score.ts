import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DocumentRecord } from '../../src/record/schema.ts';
import type { StageName } from '../../src/stages/list.ts';
import { scoreClasses, type Verdict } from './classes.ts';
import { scorePapers } from './papers.ts';
import type { FiguresOf, Score } from './tally.ts';
import { scoreText } from './text.ts';
import type { Truth } from './truth.ts';
import type { TypeVerdict } from './types.ts';

/** The stages that each task does not judge. Classes are judged from the picture alone. */
export const UNJUDGED_STAGES: Record<Truth['task'], StageName[]> = {
  papers: [],
  text: ['panels', 'classes'],
  classes: ['text', 'panels'],
};

/** A file without a record in `results` counts as one in which nothing was found. */
export function score(truth: Truth, results: string): Score & { verdicts?: Verdict[]; types?: TypeVerdict[] } {
  if (!existsSync(results)) throw new Error(`There is no folder ${results}.`);
  const figuresOf: FiguresOf = (file) => {
    const path = join(results, `${file}.json`);
    return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as DocumentRecord).figures : [];
  };
  if (truth.task === 'papers') return scorePapers(truth.files, figuresOf);
  return truth.task === 'text' ? scoreText(truth.files, figuresOf) : scoreClasses(truth.files, figuresOf);
}
