/** Kim's three classifiers of a figure's type, beside the type that follows from the panels' classes. */
import { join } from 'node:path';
import type { StageName } from '../../src/stages/list.ts';
import type { TypeClassifier } from '../../src/stages/settings.ts';
import { score } from '../accuracy/score.ts';
import { readTruth } from '../accuracy/truth.ts';
import { scoreTypes } from '../accuracy/types.ts';
import { megabytesOf, megabytesOfModel, millisecondsToAnalyse } from './analysed.ts';
import type { Comparison, Folders, Row } from './comparison.ts';

const METHODS: [TypeClassifier, string][] = [
  ['panels', 'Default: from the panels'],
  ['kim-rules', 'Rules'],
  ['kim-svm', 'SVM'],
  ['kim', 'Multi-model'],
];
/** Each method is timed with the stages that it needs. */
const NOT_NEEDED_BY_KIM: StageName[] = ['text', 'panels'];

export async function compareTypeClassifiers({ data, scratch }: Folders): Promise<Comparison> {
  const truth = readTruth(join(data, 'truth.json'));
  const rows: Row[] = [];
  for (const [name, method] of METHODS) {
    const [out, isKim] = [join(scratch, name), name !== 'panels'];
    const skip = isKim ? NOT_NEEDED_BY_KIM : [];
    const milliseconds = await millisecondsToAnalyse(data, out, skip, ['--type-classifier', name]);
    const { types, measures } = score(truth, out);
    if (!types?.length) throw new Error(`The truth in ${data} gives no figure's type.`);
    rows.push({
      method,
      measures: scoreTypes(types),
      megabytes: isKim ? megabytesOf('src/stages/classes/kim/fitted.json') : megabytesOfModel('classifier'),
      milliseconds: milliseconds / measures.figures!,
    });
  }
  return { rows };
}
