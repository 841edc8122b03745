/** Kim's SVM: a polynomial kernel of degree 2 over the image features and the caption's terms together. */
import type { FigureType } from '../../../record/taxonomy.ts';
import { classProbabilities, likeliest, type SvmNode } from '../learning/svm.ts';
import type { ImageFeatures } from './image-features.ts';

/** All that the classifiers know of a figure. */
export interface Description {
  image: ImageFeatures;
  terms: Map<string, number>;
}

export interface JointSpace {
  /** Each image feature's largest size in training. */
  maxima: ImageFeatures;
  /** The selected terms, each with the logarithm of its inverse figure frequency. */
  vocabulary: [term: string, rarity: number][];
  /** The value of a caption's heaviest term. */
  captionWeight: number;
}

/** A vector that is mostly zeros. */
export interface Sparse {
  places: number[];
  values: number[];
}

export interface JointSvm extends JointSpace {
  gamma: number;
  supports: Sparse[];
  classes: SvmNode[];
  /** Multiplies each type's probability. */
  boosts: Record<string, number>;
}

/** Most features crowd near zero, with a long tail. Their roots validate better. */
const root = (value: number): number => Math.sign(value) * Math.sqrt(Math.abs(value));

export function jointFeatures({ maxima, vocabulary, captionWeight }: JointSpace, { image, terms }: Description) {
  const ofImage = (Object.keys(maxima) as (keyof ImageFeatures)[]).map((name) => root(image[name] / maxima[name]));
  const ofCaption = vocabulary.map(([term, rarity]) => root(terms.get(term) ?? 0) * rarity);
  const heaviest = Math.max(...ofCaption) || 1;
  return [...ofImage, ...ofCaption.map((weight) => (captionWeight * weight) / heaviest)];
}

export function kernelRow(gamma: number, supports: Sparse[], features: number[]): Float32Array {
  const product = ({ places, values }: Sparse) =>
    values.reduce((sum, value, i) => sum + value * features[places[i]], 0);
  return Float32Array.from(supports, (support) => (gamma * product(support) + 1) ** 2);
}

export function typeBySvm(svm: JointSvm, figure: Description): FigureType {
  const row = kernelRow(svm.gamma, svm.supports, jointFeatures(svm, figure));
  const boosted = [...classProbabilities(svm.classes, row)].map(([type, p]) => [type, p * svm.boosts[type]] as const);
  return likeliest(new Map(boosted)) as FigureType;
}
