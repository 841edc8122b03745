/** Measures a method that `figlens analyse` can run. */
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { StageName } from '../../src/stages/list.ts';
import { measureUsage } from '../speed/usage.ts';
import { analyseCommand, run } from '../support.ts';

/** Analyses `folder` afresh into `out`. The processor time is that of the whole run, start-up included. */
export async function millisecondsToAnalyse(folder: string, out: string, skip: StageName[], flags: string[]) {
  rmSync(out, { recursive: true, force: true });
  const { pid, finished } = run(analyseCommand(folder, out, skip, flags));
  const usage = await measureUsage(pid, finished);
  if (!(await finished)) throw new Error(`The analysis of ${folder} failed.`);
  return 1000 * usage['processor seconds']!;
}

export const megabytesOf = (...files: string[]): number =>
  files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;

export const megabytesOfModel = (name: string): number =>
  megabytesOf(...['model.json', 'weights.bin'].map((file) => join('public/models', name, file)));
