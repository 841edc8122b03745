/** Gradual class separation, weighted cross-entropy and the stacked autoencoder, beside the shipped classifier. */
import { join } from 'node:path';
import { CLASS_CODES, GROUP_CODES } from '../../src/record/taxonomy.ts';
import { scoreGuesses } from '../accuracy/classes.ts';
import { score, UNJUDGED_STAGES } from '../accuracy/score.ts';
import { Mean, type Score } from '../accuracy/tally.ts';
import { readTruth, type ClassesTruth } from '../accuracy/truth.ts';
import { megabytesOfModel, millisecondsToAnalyse } from './analysed.ts';
import type { Comparison, Folders, Row } from './comparison.ts';
import { readFeatures, type Features } from './features.ts';
import { denseHead, separationSvm, validatedSvm, type Head } from './heads.ts';

interface Method {
  fit: (features: Features) => Head;
  /** How many copies of the network it needs; 1 unless given. */
  copies?: number;
}

const SEPARATION_HEADS: Record<string, Method> = {
  SVM: { fit: separationSvm },
  'two layers': { fit: (features) => denseHead(features, 'two-layer') },
};
const CROSS_ENTROPY_HEADS: Record<string, Method> = {
  softmax: { fit: (features) => denseHead(features, 'softmax') },
  ...SEPARATION_HEADS,
};
const AUTOENCODER_HEADS: Record<string, Method> = {
  'E-SVM': { fit: (features) => validatedSvm(features, {}) },
  'FE-SVM': { fit: (features) => validatedSvm(features, { fineTuned: true }), copies: CLASS_CODES.length },
  'HFE-SVM': {
    fit: (features) => validatedSvm(features, { fineTuned: true, hierarchical: true }),
    copies: CLASS_CODES.length + GROUP_CODES.length,
  },
};
const NETWORKS = [
  { name: 'ResNet-18, cross-entropy', folder: 'resnet18-cross-entropy', heads: CROSS_ENTROPY_HEADS },
  { name: 'ResNet-18, GCS', folder: 'resnet18-separation', heads: SEPARATION_HEADS },
  { name: 'Lite0, cross-entropy', folder: 'efficientnet_lite0-cross-entropy', heads: CROSS_ENTROPY_HEADS },
  { name: 'Lite0, GCS', folder: 'efficientnet_lite0-separation', heads: SEPARATION_HEADS },
  { name: 'Autoencoder', folder: 'autoencoder', heads: AUTOENCODER_HEADS },
];
const MEASURES = ['accuracy', 'macroF1', 'diagnosticOrGeneric'];
/** `rareF1` is over the classes that have fewer panels from papers than this in the test set. */
const RARE = 20;

export async function compareClassifiers({ data, networks, scratch }: Folders): Promise<Comparison> {
  const truth = readTruth(join(data, 'truth.json'));
  if (truth.task !== 'classes') throw new Error(`${data} does not hold classified panels.`);
  const milliseconds = await millisecondsToAnalyse(data, scratch, UNJUDGED_STAGES.classes, []);
  const shipped = {
    method: 'Default: Lite0, distilled',
    measures: measuresOf(score(truth, scratch), truth.files),
    megabytes: megabytesOfModel('classifier'),
    milliseconds: milliseconds / Object.keys(truth.files).length,
  };
  const { rows, curves } = await comparePublished(truth.files, networks);
  return { rows: [shipped, ...rows], curves };
}

export async function comparePublished(
  truth: ClassesTruth,
  networks: string | undefined,
): Promise<Required<Comparison>> {
  const comparison: Required<Comparison> = { rows: [], curves: [] };
  for (const { name, folder, heads } of NETWORKS) {
    const features = await readFeatures(networks, folder);
    comparison.rows.push(
      ...(features ? rowsOf(name, features, heads, truth) : [{ method: name, absent: true as const }]),
    );
    if (features?.curve) comparison.curves.push({ method: name, points: features.curve });
  }
  return comparison;
}

function rowsOf(name: string, features: Features, heads: Record<string, Method>, truth: ClassesTruth): Row[] {
  const first = features.fitted.length + features.validation.length;
  const unseen = Object.keys(truth).find((file) => truth[file].kind === 'paper' && !features.scored.includes(file));
  if (unseen) throw new Error(`${name} has no features for ${unseen}: train it with --score and this folder.`);
  return Object.entries(heads).map(([headName, { fit, copies = 1 }]) => {
    const head = fit(features);
    const guesses = new Map(features.scored.map((file, i) => [file, { code: head(first + i), confidence: 1 }]));
    return {
      method: `${name}, ${headName}`,
      measures: measuresOf(
        scoreGuesses(truth, (file) => guesses.get(file)),
        truth,
      ),
      megabytes: copies * features.megabytes,
      milliseconds: copies * features.milliseconds,
    };
  });
}

function measuresOf({ measures }: Score, truth: ClassesTruth): Record<string, number> {
  const rareF1 = new Mean();
  for (const code of CLASS_CODES) {
    const count = Object.values(truth).filter((panel) => panel.kind === 'paper' && panel.class === code).length;
    if (count > 0 && count < RARE) rareF1.add(measures[`F1: ${code}`] ?? 0);
  }
  return { ...Object.fromEntries(MEASURES.map((name) => [name, measures[name] ?? 0])), rareF1: rareF1.value ?? 0 };
}
