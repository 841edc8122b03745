/** `figlens duplicates`. Each file's fingerprints are kept in the output folder, so that a run can be resumed or extended. */
import { openAsBlob } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { forComparing } from '../api/duplicates.ts';
import { requestOf, type Request } from '../api/request.ts';
import { count } from '../core/count.ts';
import { InputError } from '../core/errors.ts';
import { sha256 } from '../core/sha256.ts';
import { comparePacks } from '../export/duplicates/compare-packs.ts';
import { openPack } from '../export/duplicates/pack.ts';
import { createAnalyser, type NodeOptions } from '../node.ts';
import { bytesOf, contentOf, listInputs, type Input } from './list-inputs.ts';
import { causeOf, Report } from './report.ts';
import { checkWritable, isCurrent, writeWhole } from './results.ts';

export interface DuplicatesFlags extends NodeOptions {
  out: string;
  root?: string;
  password?: string;
  force?: boolean;
}

const KEPT = '.fingerprints';

/** Gives the number of files that failed. */
export async function duplicates(paths: string[], flags: DuplicatesFlags): Promise<number> {
  const options = forComparing({ password: flags.password });
  const request = await requestOf(options);
  const inputs = await listInputs(paths, flags.root);
  if (inputs.length === 0) throw new Error(`There is no PDF or picture in ${paths.join(', ')}.`);
  await checkWritable(flags.out);
  const report = new Report(inputs.length);
  await using cleanUp = new AsyncDisposableStack();
  let starting: ReturnType<typeof createAnalyser> | undefined;
  const byPath = new Map<string, Promise<Blob>>();
  const stop = new AbortController();

  async function packOf(input: Input): Promise<Blob> {
    if (input.trouble) throw new InputError(input.trouble);
    const path = join(flags.out, KEPT, `${await sha256(await bytesOf(input))}.zip`);
    // A second file of the same content must not replace a pack that is being read.
    const twin = byPath.get(path)?.then((pack) => (report.skipped(input.name), pack));
    return twin ?? byPath.getOrInsert(path, keptPack(input, path));
  }

  async function keptPack(input: Input, path: string): Promise<Blob> {
    if (!flags.force && (await isPackCurrent(path, request))) report.skipped(input.name);
    else {
      starting ??= createAnalyser(flags).then((analyser) => cleanUp.use(analyser));
      starting.catch((error: unknown) => stop.abort(error));
      const pack = await (await starting).fingerprint(await contentOf(input), options);
      await writeWhole(path, pack);
      report.analysed(input.name, (await openPack(pack)).record);
    }
    return openAsBlob(path);
  }

  const turns = pLimit(availableParallelism() + 2);
  const papers = inputs.map((input) => ({
    name: input.name,
    pack: turns(packOf, input).catch((error: unknown) => {
      if (!stop.signal.aborted) report.failed(input.name, causeOf(error));
      throw error;
    }),
  }));
  const compared = await comparePacks(papers, stop.signal);
  await writeWhole(join(flags.out, 'duplicates.json'), new Blob([JSON.stringify(compared.duplicates, null, 2), '\n']));
  await writeWhole(join(flags.out, 'duplicates.html'), compared.report);
  const { pairs } = compared.duplicates;
  const open = pairs.filter(({ explanation }) => !explanation).length;
  console.log(report.summary());
  console.log(
    `${count(open, 'pair')} to look at, and ${pairs.length - open} expected. See ${join(flags.out, 'duplicates.html')}.`,
  );
  return report.failures;
}

async function isPackCurrent(path: string, request: Request): Promise<boolean> {
  try {
    return isCurrent((await openPack(await openAsBlob(path))).record, request);
  } catch {
    return false;
  }
}
