import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import Papa from 'papaparse';
import type { StageName } from '../src/stages/list.ts';

export type Measures = Record<string, number | undefined>;

export function analyseCommand(folder: string, out: string, skip: StageName[], flags: string[]): string[] {
  const skipping = skip.length > 0 ? ['--skip', skip.join()] : [];
  return [process.execPath, 'dist/cli/figlens.js', 'analyse', folder, '--out', out, ...skipping, ...flags];
}

/** Named for the folder and its parent, since many sets are called "test". */
export const defaultResults = (folder: string): string => join('out', resolve(folder).split(sep).slice(-2).join('-'));

/** Sends the command's output to standard error, which keeps standard output for the results. */
export function run([program, ...args]: string[]): { pid: number; finished: Promise<boolean> } {
  const child = spawn(program, args, { stdio: ['ignore', process.stderr, process.stderr] });
  return { pid: child.pid ?? 0, finished: once(child, 'close').then(([status]) => status === 0) };
}

export const readCsv = <Row>(path: string): Row[] =>
  Papa.parse<Row>(readFileSync(path, 'utf8'), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

/** A column for each run and a row for each measure. */
export function printTable(columns: Record<string, Measures>): void {
  const rows: Record<string, Measures> = {};
  for (const [column, measures] of Object.entries(columns)) {
    for (const [name, value] of Object.entries(measures)) {
      if (value !== undefined) (rows[name] ??= {})[column] = Number(value.toFixed(3));
    }
  }
  console.table(rows);
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
