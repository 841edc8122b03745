/** The published eight-layer localiser beside the shipped one, each with the same recogniser. */
import { join } from 'node:path';
import { score, UNJUDGED_STAGES } from '../accuracy/score.ts';
import { readTruth } from '../accuracy/truth.ts';
import { megabytesOfModel, millisecondsToAnalyse } from './analysed.ts';
import type { Comparison, Folders, Row } from './comparison.ts';

const LOCALISERS = [
  { method: 'Default: U-Net', model: 'localiser', flags: [] },
  { method: 'Eight layers', model: 'full-resolution-localiser', flags: ['--localiser', 'full-resolution'] },
];
const MEASURES = ['icdar2003', 'detEval', 'coco', 'located', 'read'];

export async function compareLocalisers({ data, scratch }: Folders): Promise<Comparison> {
  const truth = readTruth(join(data, 'truth.json'));
  const rows: Row[] = [];
  for (const { method, model, flags } of LOCALISERS) {
    const out = join(scratch, model);
    const milliseconds = await millisecondsToAnalyse(data, out, UNJUDGED_STAGES.text, flags);
    const { measures } = score(truth, out);
    rows.push({
      method,
      measures: Object.fromEntries(MEASURES.map((name) => [name, measures[name] ?? 0])),
      megabytes: megabytesOfModel(model),
      milliseconds: milliseconds / Object.keys(truth.files).length,
    });
  }
  return { rows };
}
