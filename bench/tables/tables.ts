/** Times Figlens and PyMuPDF Layout on the same papers, start-up included, and scores both. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../src/core/collections.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { FIGURE_STAGES } from '../../src/stages/list.ts';
import { pythonPeer } from '../peers/peers.ts';
import { measureUsage } from '../speed/usage.ts';
import { defaultResults, printTable, run, type Measures } from '../support.ts';
import { factsTruth, scoreFacts } from './score-facts.ts';

export interface TablesOptions {
  truth?: string;
  without: string[];
  count?: number;
  peer: boolean;
  misses?: boolean;
}

export async function benchTables(folder: string, options: TablesOptions): Promise<void> {
  const all = factsTruth.parse(JSON.parse(readFileSync(options.truth ?? join(folder, 'facts.json'), 'utf8')));
  const files = Object.keys(all)
    .filter((file) => !options.without.includes(file))
    .slice(0, options.count);
  const truth = Object.fromEntries(files.map((file) => [file, all[file]]));
  const papers = files.map((file) => join(folder, file));
  const skip = FIGURE_STAGES.map(({ name }) => name).join();
  const commands: Record<string, (out: string) => string[]> = {
    figlens: (out) => [process.execPath, 'dist/cli/figlens.js', 'analyse', ...papers, '--out', out, '--skip', skip],
  };
  if (options.peer) {
    const peer = pythonPeer('pymupdf_layout', ['pymupdf']);
    commands['PyMuPDF Layout'] = (out) => [...peer, out, ...papers];
  }

  const columns: Record<string, Measures> = {};
  let pages = 0;
  for (const [name, command] of Object.entries(commands)) {
    const out = join(`${defaultResults(folder)}-tables`, name);
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out, { recursive: true });
    const { pid, finished } = run(command(out));
    const usage = await measureUsage(pid, finished);
    if (!(await finished)) throw new Error(`${name} failed, so its time would mean nothing.`);
    const recordOf = (file: string): Partial<DocumentRecord> => {
      const path = join(out, `${file}.json`);
      return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as DocumentRecord) : {};
    };
    pages ||= sum(files, (file) => recordOf(file).source?.pageCount ?? 0);
    const { measures, misses } = scoreFacts(truth, recordOf);
    if (options.misses) for (const miss of misses) console.error(name, ...miss);
    columns[name] = { ...measures, pages, ...usage, 'seconds a page': usage.seconds! / pages };
    columns[name]['times Figlens'] = usage.seconds! / columns.figlens.seconds!;
  }
  printTable(columns);
}
