import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { BatchRequest } from './page/protocol.ts';
import { messageOf } from '../core/errors.ts';
import { STAGES, type Backend, type Settings } from '../stages/settings.ts';
import type { FormatKey } from '../export/format-keys.ts';
import { BatchPage } from './batch-page.ts';
import { launchBrowser } from './browser.ts';
import { checkReadable, listInputs, type Input } from './list-inputs.ts';
import { Report } from './report.ts';
import { existingFormats, isRecordCurrent, writeResult } from './results.ts';
import { serve } from './serve.ts';
import { readTaughtFile } from './taught-file.ts';

/** The browser's caches and heaps only grow, so a long batch goes on in a new process after this many files. */
const FILES_PER_PAGE = 32;

export interface AnalyseOptions extends Required<Settings> {
  out: string;
  root?: string;
  backend: Backend | 'auto';
  format: FormatKey[];
  password?: string;
  taught?: string;
  force?: boolean;
}

interface Job extends Input {
  stem: string;
  request: BatchRequest;
}

/** Gives the number of files that failed. */
export async function analyse(paths: string[], options: AnalyseOptions, appFolder: string): Promise<number> {
  if (options.taught !== undefined && options.skip.includes('classes'))
    throw new Error('--taught needs the classes, so do not skip them.');
  const taught = options.taught === undefined ? undefined : await readTaughtFile(options.taught);
  const inputs = await listInputs(paths, options.root);
  if (inputs.length === 0) throw new Error(`There is no PDF or picture in ${paths.join(', ')}.`);
  await mkdir(options.out, { recursive: true });
  const report = new Report(inputs.length);
  const jobs: Job[] = [];
  for (const input of inputs) {
    const job = await plan(input, options, taught);
    if (job) jobs.push(job);
    else report.skipped(input.name);
  }
  const backend = jobs.length > 0 ? await runJobs(jobs, options.backend, appFolder, report) : undefined;
  console.log(report.summary(backend));
  return report.failures;
}

/** Null when every result is already there and current. */
async function plan(input: Input, options: AnalyseOptions, taught: BatchRequest['taught']): Promise<Job | null> {
  const stem = join(options.out, input.name);
  const { skip, reader, localiser, typeClassifier } = options;
  const settings = { skip: STAGES.filter((stage) => skip.includes(stage)), reader, localiser, typeClassifier };
  // The record vouches for the other formats, so it is written last, and they are renewed with it.
  const existing = existingFormats(stem);
  const others = [...new Set([...options.format, ...existing])].filter((format) => format !== 'json');
  const request: BatchRequest = { settings, formats: [...others, 'json'], password: options.password, taught };
  const isComplete = request.formats.every((format) => existing.includes(format));
  const isDone = !options.force && isComplete && (await isRecordCurrent(stem, input.path, request));
  return isDone ? null : { ...input, stem, request };
}

async function runJobs(jobs: Job[], choice: Backend | 'auto', appFolder: string, report: Report): Promise<Backend> {
  const browser = await launchBrowser(choice);
  const site = await serve(appFolder, 0);
  try {
    const page = new BatchPage(browser, `${site.url}batch.html?backend=${choice}`);
    for (let start = 0; start < jobs.length; start += FILES_PER_PAGE) {
      await page.close();
      await page.chooseBackend();
      const some = jobs.slice(start, start + FILES_PER_PAGE);
      await pLimit(availableParallelism() + 2).map(some, (job) => runJob(job, page, report));
    }
    return await page.chooseBackend();
  } finally {
    await browser.close();
    site.close();
  }
}

async function runJob({ path, name, stem, request }: Job, page: BatchPage, report: Report): Promise<void> {
  try {
    await checkReadable(path);
    report.analysed(name, await page.analyse(path, request, (format, content) => writeResult(stem, format, content)));
  } catch (error) {
    report.failed(name, messageOf(error));
  }
}
