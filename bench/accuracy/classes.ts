/** Scores the classes of single panels. */
import { area } from '../../src/core/geometry.ts';
import { F1, Mean, Tallies, type FiguresOf, type Score } from './tally.ts';
import type { ClassesTruth } from './truth.ts';

/** A class with fewer panels than this is too noisy for the macro average. */
const LEAST_PANELS = 10;
const CONFIDENCE_BINS = 15;

export interface Verdict {
  want: string;
  got: string;
  confidence: number;
}

type GuessOf = (file: string) => { code: string; confidence: number } | null | undefined;

/** A picture's class is that of its largest panel. */
export const scoreClasses = (truth: ClassesTruth, figuresOf: FiguresOf) =>
  scoreGuesses(truth, (file) => {
    const panels = figuresOf(file).flatMap((figure) => figure.panels);
    return panels.sort((a, b) => area(b.box) - area(a.box)).at(0)?.modality;
  });

export function scoreGuesses(truth: ClassesTruth, guessOf: GuessOf): Score & { verdicts: Verdict[] } {
  const [means, perClass] = [new Tallies(Mean), new Tallies(F1)];
  const verdicts: Verdict[] = [];
  const misses = new Map<string, string>();
  for (const [file, { class: want, kind }] of Object.entries(truth)) {
    const { code: got, confidence } = guessOf(file) ?? { code: 'none', confidence: 0 };
    if (got !== want) misses.set(file, `${got}, not ${want}`);
    means.of('accuracyAllKinds').add(got === want);
    if (kind !== 'paper') continue;
    verdicts.push({ want, got, confidence });
    means.of('accuracy').add(got === want);
    means.of('diagnosticOrGeneric').add(got[0] === want[0]);
    perClass.of(want).actual++;
    perClass.of(got).predicted++;
    perClass.of(want).right += Number(got === want);
  }
  for (const { actual, value = 0 } of perClass.byName.values())
    if (actual >= LEAST_PANELS) means.of('macroF1').add(value);
  const calibrationError = expectedCalibrationError(verdicts);
  const measures = { images: verdicts.length, ...means.values(), calibrationError, ...perClass.values('F1: ') };
  return { measures, misses, verdicts };
}

function expectedCalibrationError(verdicts: Verdict[]): number {
  const overconfidence = new Array<number>(CONFIDENCE_BINS).fill(0);
  for (const { want, got, confidence } of verdicts) {
    const bin = Math.min(CONFIDENCE_BINS - 1, Math.floor(confidence * CONFIDENCE_BINS));
    overconfidence[bin] += confidence - Number(want === got);
  }
  return overconfidence.reduce((sum, gap) => sum + Math.abs(gap), 0) / verdicts.length;
}
