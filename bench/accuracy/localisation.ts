/** The three published measures of text localisation: ICDAR 2003, DetEval and COCO. */
import type { Quad } from '../../src/core/geometry.ts';
import { quadArea, sharedArea } from './coverage.ts';
import { harmonicMean, Mean, take, Tallies, type Score } from './tally.ts';

const DETEVAL = { areaRecall: 0.8, areaPrecision: 0.4, scatteredCredit: 0.8 };
const COCO_OVERLAPS = [0.5, 0.8];

interface Overlap {
  truth: number;
  found: number;
  /** The shares of the true and of the found region that the other covers. */
  recall: number;
  precision: number;
}

/** What each true and each found region earns, from 0 to 1. */
type Credits = Record<'truth' | 'found', Map<number, number>>;

export class Localisation {
  private readonly recall = new Tallies(Mean);
  private readonly precision = new Tallies(Mean);

  addFigure(truth: Quad[], found: Quad[]): void {
    const overlaps = truth.flatMap((a, i) =>
      found.flatMap((b, j) => {
        const shared = sharedArea(a, b);
        return shared > 0
          ? [{ truth: i, found: j, recall: shared / quadArea(a), precision: shared / quadArea(b) }]
          : [];
      }),
    );
    const add = (name: string, credits: Credits): void => {
      truth.forEach((_, i) => this.recall.of(name).add(credits.truth.get(i) ?? 0));
      found.forEach((_, j) => this.precision.of(name).add(credits.found.get(j) ?? 0));
    };
    add('icdar2003', icdar2003(overlaps));
    add('detEval', detEval(overlaps));
    for (const least of COCO_OVERLAPS) add('coco', coco(overlaps, least));
  }

  measures(): Score['measures'] {
    const names = [...this.recall.byName.keys()];
    return Object.fromEntries(
      names.map((name) => [name, harmonicMean(this.recall.of(name).value, this.precision.of(name).value)]),
    );
  }
}

const noCredits = (): Credits => ({ truth: new Map(), found: new Map() });
const dice = ({ recall, precision }: Overlap): number => harmonicMean(recall, precision);
const jaccard = (overlap: Overlap): number => dice(overlap) / (2 - dice(overlap));

function award(credits: Credits, overlap: Overlap, credit: number): void {
  for (const side of ['truth', 'found'] as const) {
    credits[side].set(overlap[side], Math.max(credit, credits[side].get(overlap[side]) ?? 0));
  }
}

function icdar2003(overlaps: Overlap[]): Credits {
  const credits = noCredits();
  for (const overlap of overlaps) award(credits, overlap, dice(overlap));
  return credits;
}

function coco(overlaps: Overlap[], least: number): Credits {
  const credits = noCredits();
  const queue = overlaps.filter((overlap) => jaccard(overlap) >= least).sort((a, b) => jaccard(b) - jaccard(a));
  for (let next; (next = take(queue, (overlap) => isFree(credits, overlap)));) award(credits, next, 1);
  return credits;
}

const isFree = (credits: Credits, { truth, found }: Overlap): boolean =>
  !credits.truth.has(truth) && !credits.found.has(found);

function detEval(overlaps: Overlap[]): Credits {
  const credits = noCredits();
  const least = { recall: DETEVAL.areaRecall, precision: DETEVAL.areaPrecision };
  for (const overlap of overlaps) {
    const isMatch = overlap.recall >= least.recall && overlap.precision >= least.precision;
    if (isMatch && isFree(credits, overlap)) award(credits, overlap, 1);
  }
  // A true region split into several found ones, then several true regions merged into one.
  const scatterings = [
    { whole: 'truth', each: 'precision', together: 'recall' },
    { whole: 'found', each: 'recall', together: 'precision' },
  ] as const;
  for (const { whole, each, together } of scatterings) {
    for (const region of new Set(overlaps.map((overlap) => overlap[whole]))) {
      const parts = overlaps.filter((it) => it[whole] === region && it[each] >= least[each] && isFree(credits, it));
      const total = parts.reduce((sum, part) => sum + part[together], 0);
      if (total >= least[together]) for (const part of parts) award(credits, part, DETEVAL.scatteredCredit);
    }
  }
  return credits;
}
