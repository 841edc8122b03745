/** Scores teaching: a few examples of a class, and a library whose labels are only the classifier's verdicts. */
import { join } from 'node:path';
import { modalityOf } from '../../src/stages/classes/modality.ts';
import { isUnder, type ClassLabel } from '../../src/record/class-label.ts';
import { CLASS_CODES } from '../../src/record/taxonomy.ts';
import { seededRandom, shuffled } from '../../src/stages/classes/learning/random.ts';
import { mostDoubtful, taughtClass } from '../../src/stages/classes/learning/taught-model.ts';
import { dot } from '../../src/stages/classes/learning/vectors.ts';
import { fitTaughtModel, type Other } from '../../src/stages/classes/learning/fit-taught-model.ts';
import { F1, Mean, Tallies } from '../accuracy/tally.ts';
import { runClassifier } from '../run-classifier.ts';
import { printTable, readCsv, type Measures } from '../support.ts';

/** Classes that no classifier was trained on. `chart-kinds.csv` gives the charts of each, model-labelled. */
export const CHART_KINDS = ['GFIG/bar', 'GFIG/line', 'GFIG/scatter', 'GFIG/heatmap'];

export interface TeachOptions {
  classifier: string;
  classes: ClassLabel[];
  examples: number;
  library: number;
  draws: number;
  neighbours?: boolean;
  questions: number;
}

type Row = Record<'file' | 'class' | 'split' | 'kind', string>;
type Panel = Row & Other;

export async function benchTeach(folder: string, options: TeachOptions): Promise<void> {
  const kinds = readCsv<Record<'file' | 'label', string>>('bench/teach/chart-kinds.csv');
  const labels = new Map(kinds.map(({ file, label }) => [file, label]));
  const rows = readCsv<Row>(join(folder, 'labels.csv'))
    .filter(({ kind }) => kind === 'paper')
    .map((row) => ({ ...row, class: labels.get(row.file) ?? row.class }));
  const unknown = options.classes.find((label) => !rows.some((row) => isUnder(row.class, label)));
  if (unknown) throw new Error(`No panel is of the class ${unknown}.`);
  const verdicts = await runClassifier(
    options.classifier,
    rows.map(({ file }) => join(folder, file)),
  );
  const columns: Record<string, Measures> = {};
  const overall = new Tallies(Mean);
  for (const label of options.classes) {
    const panels = rows.map((row, i) => {
      const { probabilities, features } = verdicts[i];
      // Whatever the classifier, it is never allowed the answer.
      const others = probabilities.map((share, at) => (CLASS_CODES[at] === label ? 0 : share));
      return { ...row, features, verdict: modalityOf(others).code };
    });
    const draws = Array.from({ length: options.draws }, (_, draw) => scoreDraw(panels, label, draw + 1, options));
    const means = new Tallies(Mean);
    for (const [name, value] of draws.flatMap((draw) => Object.entries(draw))) {
      for (const tallies of [means, overall]) tallies.of(name).add(value);
    }
    columns[label] = {
      ...means.values(),
      'F1, worst draw': Math.min(...draws.map((draw) => draw.F1)),
      'seconds, slowest draw': Math.max(...draws.map(({ seconds }) => seconds)),
    };
  }
  printTable({ ...columns, mean: overall.values() });
}

function scoreDraw(panels: Panel[], label: ClassLabel, seed: number, options: TeachOptions) {
  const train = shuffled(
    panels.filter(({ split }) => split === 'train'),
    seededRandom(seed),
  );
  const members = train.filter((panel) => isUnder(panel.class, label));
  const likeness = ({ features }: Panel) => dot(features, members[0].features);
  const examples = (options.neighbours ? members.toSorted((a, b) => likeness(b) - likeness(a)) : members).slice(
    0,
    options.examples,
  );
  const library = train.filter((panel) => !examples.includes(panel)).slice(0, options.library);

  const [started, usedBefore] = [performance.now(), process.cpuUsage()];
  const fit = (labelled: Panel[]) =>
    fitTaughtModel(
      labelled.map((it) => ({ label: isUnder(it.class, label) ? label : it.verdict, features: it.features })),
      library.filter((panel) => !labelled.includes(panel)),
    );
  const first = fit(examples);
  const answered = mostDoubtful(first, library, options.questions).map(({ panel }) => panel);
  const model = answered.length ? fit([...examples, ...answered]) : first;
  const test = panels.filter(({ split }) => split === 'test');
  const found = test.filter(({ features, verdict }) => taughtClass(model, features, verdict));
  const [seconds, used] = [(performance.now() - started) / 1000, process.cpuUsage(usedBefore)];

  const countRight = (some: Panel[]) => some.filter((panel) => isUnder(panel.class, label)).length;
  const tally = Object.assign(new F1(), {
    right: countRight(found),
    predicted: found.length,
    actual: countRight(test),
  });
  return {
    F1: tally.value ?? 0,
    precision: tally.right / (tally.predicted || 1),
    recall: tally.right / tally.actual,
    seconds,
    'processor seconds': (used.user + used.system) / 1e6,
  };
}
