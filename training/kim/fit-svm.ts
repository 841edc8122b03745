import type { ImageFeatures } from '../../src/stages/classes/kim/image-features.ts';
import { jointFeatures, kernelRow, type JointSvm, type Sparse } from '../../src/stages/classes/kim/joint-svm.ts';
import { fitKernel } from '../../src/stages/classes/learning/svm.ts';
import type { Example } from './examples.ts';
import { selectTerms } from './vocabulary.ts';

/** At 0 a type counts by its share of the training set, and gels are never found; at 1 all types count alike. */
const EVENNESS = 0.7;

export interface SvmChoice {
  captionWeight: number;
  gamma: number;
  cost: number;
}

export function fitSvm(examples: Example[], { captionWeight, gamma, cost }: SvmChoice): JointSvm {
  const space = { maxima: maximaOf(examples), vocabulary: selectTerms(examples), captionWeight };
  const vectors = examples.map((example) => jointFeatures(space, example));
  const sparse = vectors.map(withoutZeros);
  const matrix = vectors.map((vector) => kernelRow(gamma, sparse, vector));
  const types = examples.map(({ type }) => type);
  const { supports, classes } = fitKernel(matrix, types, { cost });
  const shareOf = (name: string): number => types.filter((type) => type === name).length / types.length;
  const boosts = Object.fromEntries(classes.map(({ name }) => [name, shareOf(name) ** -EVENNESS]));
  return { ...space, gamma, supports: supports.map((i) => sparse[i]), classes, boosts };
}

function maximaOf(examples: Example[]): ImageFeatures {
  const maxima = { ...examples[0].image };
  for (const name of Object.keys(maxima) as (keyof ImageFeatures)[]) {
    maxima[name] = Math.max(...examples.map(({ image }) => Math.abs(image[name])));
  }
  return maxima;
}

function withoutZeros(vector: number[]): Sparse {
  const places = [...vector.keys()].filter((place) => vector[place] !== 0);
  return { places, values: places.map((place) => vector[place]) };
}
