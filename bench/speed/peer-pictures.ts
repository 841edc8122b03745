import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { STAGE_NAMES } from '../../src/stages/list.ts';
import type { Input } from '../../src/cli/list-inputs.ts';
import { analyseCommand, run } from '../support.ts';

/** The peers only read pictures, so they get the figures of each PDF ready cropped, off the clock. */
export async function picturesForPeers(folder: string, inputs: Input[], scratch: string): Promise<string[]> {
  const isPdf = ({ name }: Input): boolean => /\.pdf$/i.test(name);
  const pictures = inputs.filter((input) => !isPdf(input)).map(({ path }) => path);
  if (!inputs.some(isPdf)) return pictures;
  mkdirSync(scratch, { recursive: true });
  await run(
    analyseCommand(
      folder,
      scratch,
      STAGE_NAMES.filter((name) => name !== 'layout'),
      ['--format', 'zip'],
    ),
  ).finished;
  for (const { name } of inputs.filter(isPdf)) {
    const filter = (entry: { name: string }): boolean => entry.name.split('/')[1] === 'figures';
    for (const crop of Object.values(unzipSync(readFileSync(join(scratch, `${name}.zip`)), { filter }))) {
      pictures.push(join(scratch, `${pictures.length}.png`));
      writeFileSync(pictures[pictures.length - 1], crop);
    }
  }
  return pictures;
}
