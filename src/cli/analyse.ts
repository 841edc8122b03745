import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { requestOf, type Request } from '../api/request.ts';
import { messageOf } from '../core/errors.ts';
import { createAnalyser, type AnalyseOptions, type FormatKey, type NodeOptions } from '../node.ts';
import { checkCollecting, collect, type CollectFlags } from './collect/collect.ts';
import { joinData } from './collect/joined-data.ts';
import { contentOf, listInputs, openFile, type Input } from './list-inputs.ts';
import { causeOf, Report } from './report.ts';
import { checkWritable, existingFormats, isRecordCurrent, writeResult } from './results.ts';

export interface AnalyseFlags extends NodeOptions, CollectFlags, Omit<AnalyseOptions, 'taught'> {
  root?: string;
  format: FormatKey[];
  taught?: string;
  force?: boolean;
}

interface Job extends Input {
  stem: string;
  formats: FormatKey[];
}

/** Gives the number of files that failed. */
export async function analyse(paths: string[], flags: AnalyseFlags): Promise<number> {
  const { options, request } = await checkedOptions(flags);
  const inputs = await listInputs(paths, flags.root);
  if (inputs.length === 0) throw new Error(`There is no PDF or picture in ${paths.join(', ')}.`);
  await checkWritable(flags.out);
  await checkCollecting(flags);
  const finished = new Set<string>();
  const report = new Report(inputs.length);
  const jobs: Job[] = [];
  for (const input of inputs) {
    const job = await plan(input, flags, request);
    if (input.trouble) report.failed(input.name, input.trouble);
    else if (job) jobs.push(job);
    else {
      report.skipped(input.name);
      finished.add(input.name);
    }
  }
  await using analyser = jobs.length > 0 ? await createAnalyser(flags) : undefined;
  await pLimit(availableParallelism() + 2).map(jobs, async (job) => {
    try {
      const { record, files } = await analyser!.export(await contentOf(job), job.formats, options);
      for (const format of job.formats) await writeResult(job.stem, format, files[format]);
      report.analysed(job.name, record);
      finished.add(job.name);
    } catch (error) {
      report.failed(job.name, causeOf(error));
    }
  });
  const names = inputs.map(({ name }) => name).filter((name) => finished.has(name));
  if (flags.format.includes('data')) await joinData(flags.out, names);
  console.log(report.summary());
  await collect(names, flags);
  return report.failures;
}

async function checkedOptions({
  taught,
  ...flags
}: AnalyseFlags): Promise<{ options: AnalyseOptions; request: Request }> {
  if (taught === undefined) return { options: flags, request: await requestOf(flags) };
  try {
    const options = { ...flags, taught: await openFile(taught) };
    return { options, request: await requestOf(options) };
  } catch (cause) {
    throw new Error(`${taught} cannot be used. ${messageOf(cause)}`, { cause });
  }
}

/** Null when every result is already there and current. */
async function plan(
  input: Input,
  { out, format, force, dataset }: AnalyseFlags,
  request: Request,
): Promise<Job | null> {
  const stem = join(out, input.name);
  // The record vouches for the other formats, so it is written last, and they are renewed with it.
  const existing = existingFormats(stem);
  // A data set's pictures are copied out of the ZIP.
  const wanted = dataset === undefined ? format : [...format, 'zip' as const];
  const formats: FormatKey[] = [...new Set([...wanted, ...existing]).difference(new Set(['json'])), 'json'];
  const isComplete = formats.every((it) => existing.includes(it));
  const isDone = !force && isComplete && (await isRecordCurrent(stem, input, request));
  return isDone ? null : { ...input, stem, formats };
}
