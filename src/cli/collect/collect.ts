/** One CSV and one data set for a whole batch. They are made from its results, one document at a time. */
import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { count } from '../../core/count.ts';
import { csvHead, csvRows } from '../../export/csv.ts';
import type { DatasetFilter } from '../../export/dataset-filter.ts';
import type { DocumentRecord } from '../../record/schema.ts';
import { checkWritable, resultPath } from '../results.ts';
import { addToDataset, checkDatasetFolder, startDataset } from './dataset-folder.ts';

export interface CollectFlags extends DatasetFilter {
  out: string;
  csv?: string;
  dataset?: string;
}

/** So that a batch does not find out only after all its work. */
export async function checkCollecting({ csv, dataset, classes, licences }: CollectFlags): Promise<void> {
  if (dataset === undefined && classes.length + licences.length > 0)
    throw new Error('--classes and --licences need --dataset.');
  if (csv !== undefined) await checkWritable(dirname(csv), '--csv');
  if (dataset === undefined) return;
  await checkWritable(dataset, '--dataset');
  await checkDatasetFolder(dataset);
}

/** `names` are those of the results under `out`. */
export async function collect(names: string[], flags: CollectFlags): Promise<void> {
  const { out, csv, dataset } = flags;
  async function* results() {
    for (const name of names) {
      const json = await readFile(resultPath(join(out, name), 'json'), 'utf8');
      yield { name, record: JSON.parse(json) as DocumentRecord };
    }
  }
  async function* lines() {
    yield csvHead('result');
    for await (const { name, record } of results()) yield csvRows({ record }, name);
  }
  if (csv !== undefined) await pipeline(lines, createWriteStream(csv));
  if (dataset === undefined) return;
  await startDataset(dataset);
  const seen = new Set<string>();
  let panels = 0;
  for await (const { name, record } of results()) {
    if (seen.has(record.source.sha256)) continue;
    seen.add(record.source.sha256);
    panels += await addToDataset(dataset, record, resultPath(join(out, name), 'zip'), flags);
  }
  console.log(`The data set in ${dataset} holds ${count(panels, 'panel')}.`);
}
