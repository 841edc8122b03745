/** Kim's three classifiers of a whole figure's type (Kim, Ramesh and Yu, 2011). */
import type { TypeClassifier } from '../../settings.ts';
import type { FigureType } from '../../../record/taxonomy.ts';
import { captionTerms } from './caption-terms.ts';
import { imageFeatures, type Measurements, type Moments } from './image-features.ts';
import { typeBySvm, type Description, type JointSvm } from './joint-svm.ts';
import { typeByRules, typeByTexture, type Rules } from './rules.ts';

export type KimClassifier = Exclude<TypeClassifier, 'panels'>;

/** What training/kim fits. */
export interface Fitted {
  typicalModel: Moments;
  rules: Rules;
  svm: JointSvm;
}

export function describe(measured: Measurements, caption: string, typicalModel: Moments): Description {
  return { image: imageFeatures(measured, typicalModel), terms: captionTerms(caption) };
}

export const CLASSIFIERS: Record<KimClassifier, (fitted: Fitted, figure: Description) => FigureType> = {
  'kim-rules': ({ rules }, { image }) => typeByRules(rules, image),
  'kim-svm': ({ svm }, figure) => typeBySvm(svm, figure),
  kim: ({ rules, svm }, figure) => typeByTexture(rules, figure.image) ?? typeBySvm(svm, figure),
};
