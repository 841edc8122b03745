/** The door to Kim's classifiers. It is imported only when one is chosen, and build/offline.ts knows it by its name. */
import type { Pixels } from '../../../core/pixels.ts';
import type { FigureType } from '../../../record/taxonomy.ts';
import { CLASSIFIERS, describe, type Fitted, type KimClassifier } from './classifiers.ts';
import json from './fitted.json?raw';
import { measure } from './image-features.ts';
import { workingCopy } from './working-copy.ts';

const FITTED = JSON.parse(json) as Fitted;

export function kimType(classifier: KimClassifier, pixels: Pixels, caption: string | null): FigureType {
  return CLASSIFIERS[classifier](FITTED, describe(measure(workingCopy(pixels)), caption ?? '', FITTED.typicalModel));
}
