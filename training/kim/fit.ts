/** Fits Kim's classifiers, validating by article. Run from the repository's root: fit.ts ARTICLES RECORDS */
import { writeFileSync } from 'node:fs';
import { scoreTypes } from '../../bench/accuracy/types.ts';
import { printTable } from '../../bench/support.ts';
import { CLASSIFIERS, describe, type Fitted } from '../../src/stages/classes/kim/classifiers.ts';
import type { Moments } from '../../src/stages/classes/kim/image-features.ts';
import { typeBySvm, type JointSvm } from '../../src/stages/classes/kim/joint-svm.ts';
import { least } from '../../src/core/collections.ts';
import type { FigureType } from '../../src/record/taxonomy.ts';
import { readLabelled, type Example, type Labelled } from './examples.ts';
import { fitRules } from './fit-rules.ts';
import { fitSvm, type SvmChoice } from './fit-svm.ts';
import { merit } from './merit.ts';

const FOLDS = 5;
const GRID: SvmChoice[] = [0.15, 0.25].flatMap((captionWeight) =>
  [0.25, 0.5].flatMap((gamma) => [1, 3].map((cost) => ({ captionWeight, gamma, cost }))),
);
const DIGITS = 4;

const [articles, records] = process.argv.slice(2);
if (!records) throw new Error('Give the folder of the articles and that of their records.');
const labelled = await readLabelled(articles, records);
const dois = [...new Set(labelled.map(({ doi }) => doi))];
const foldOf = labelled.map(({ doi }) => dois.indexOf(doi) % FOLDS);

/** Every figure's features, as they are when fitting on all but the fold `held`. */
function prepare(held: number | null) {
  const forTraining = <Item>(items: Item[]): Item[] => items.filter((_, i) => foldOf[i] !== held);
  const models = forTraining(labelled).filter(({ type }) => type === 'model');
  const mean = (name: keyof Moments) => models.reduce((sum, { measured }) => sum + measured[name], 0) / models.length;
  const typicalModel = { variance: mean('variance'), skew: mean('skew') };
  const toExample = ({ measured, caption, type }: Labelled) => ({ ...describe(measured, caption, typicalModel), type });
  const examples = labelled.map(toExample);
  return { typicalModel, examples, training: forTraining(examples) };
}

const folds = Array.from({ length: FOLDS }, (_, held) => prepare(held));

/** Scores each figure by the model that was fitted without its article. */
function validate<Model>(models: Model[], classify: (model: Model, figure: Example) => FigureType) {
  return scoreTypes(
    foldOf.map((fold, i) => ({ want: labelled[i].type, got: classify(models[fold], folds[fold].examples[i]) })),
  );
}

const tried = GRID.map((choice) => {
  const svms = folds.map(({ training }) => fitSvm(training, choice));
  return { choice, svms, scores: validate(svms, typeBySvm) };
});
const best = least(tried, ({ scores }) => -merit(scores))!;
printTable(Object.fromEntries(tried.map(({ choice, scores }, i) => [i, { ...choice, ...scores }])));
console.log('Chosen:', best.choice);

function withRules({ typicalModel, training }: ReturnType<typeof prepare>, svm: JointSvm): Fitted {
  return { typicalModel, rules: fitRules(training), svm };
}

const fitted = folds.map((fold, i) => withRules(fold, best.svms[i]));
const scores = Object.entries(CLASSIFIERS).map(([name, classify]) => [name, validate(fitted, classify)]);
printTable(Object.fromEntries(scores));

const whole = prepare(null);
const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(DIGITS)) : value);
const json = JSON.stringify(withRules(whole, fitSvm(whole.training, best.choice)), rounded);
writeFileSync('src/stages/classes/kim/fitted.json', json);
