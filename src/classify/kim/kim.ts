/** The door to Kim's classifiers. It is imported only when one is chosen, and build/offline.ts knows it by its name. */
import type { Pixels } from '../../core/pixels';
import type { FigureType } from '../../core/taxonomy';
import { CLASSIFIERS, describe, type Fitted, type KimClassifier } from './classifiers';
import json from './fitted.json?raw';
import { measure } from './image-features';
import { workingCopy } from './working-copy';

const FITTED = JSON.parse(json) as Fitted;

export function kimType(classifier: KimClassifier, pixels: Pixels, caption: string | null): FigureType {
  return CLASSIFIERS[classifier](FITTED, describe(measure(workingCopy(pixels)), caption ?? '', FITTED.typicalModel));
}
