import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listInputs } from '../../src/cli/list-inputs.ts';
import { BACKENDS } from '../../src/stages/settings.ts';
import { score, UNJUDGED_STAGES } from '../accuracy/score.ts';
import { readTruth } from '../accuracy/truth.ts';
import { PEERS, type Peer } from '../peers/peers.ts';
import { analyseCommand, defaultResults, printTable, run, type Measures } from '../support.ts';
import { timePage } from './page.ts';
import { picturesForPeers } from './peer-pictures.ts';
import { measureUsage } from './usage.ts';

export interface SpeedOptions {
  peers: Peer[] | false;
  page?: boolean;
}

/** Runs Figlens and then each peer, start-up included. A text set is only read, and every reader is scored on it. */
export async function benchSpeed(folder: string, flags: string[], options: SpeedOptions): Promise<void> {
  const truthPath = join(folder, 'truth.json');
  const truth = existsSync(truthPath) ? readTruth(truthPath) : undefined;
  const scratch = `${defaultResults(folder)}-speed`;
  const columns: Record<string, Measures> = {};

  async function time(name: string, command: (out: string) => string[]): Promise<void> {
    const out = join(scratch, name);
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out, { recursive: true });
    const { pid, finished } = run(command(out));
    columns[name] = await measureUsage(pid, finished);
    if (!(await finished)) throw new Error(`${name} failed, so its time would mean nothing.`);
    columns[name]['times Figlens'] = columns[name].seconds! / columns.figlens.seconds!;
    if (truth?.task === 'text') Object.assign(columns[name], score(truth, out).measures);
  }

  await time('figlens', (out) => analyseCommand(folder, out, truth ? UNJUDGED_STAGES[truth.task] : [], flags));
  const inputs = await listInputs([folder]);
  if (options.page)
    columns.page = await timePage(
      inputs.map(({ path }) => path),
      BACKENDS.find((name) => flags.includes(name)) ?? 'auto',
    );
  if (options.peers) {
    const pictures = await picturesForPeers(folder, inputs, join(scratch, 'crops'));
    if (pictures.length === 0) throw new Error('There is no figure for the peers to read.');
    for (const peer of options.peers) {
      const command = PEERS[peer]();
      await time(peer, (out) => [...command, out, ...pictures]);
    }
  }
  printTable(columns);
}
