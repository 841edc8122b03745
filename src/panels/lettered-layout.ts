/**
 * Searches the ways of cutting a figure again and again for the one that best explains its letters:
 * clean cuts, one letter to a panel, each at the same place in its panel, and as many panels as the caption names.
 */
import { area, centre, containsPoint, height, width, type Box, type Point } from '../core/geometry';
import { cutsThrough, partsOf, type Cut } from './cuts';
import type { InkMap } from './ink-map';
import type { Letter, Lettering } from './letters';

/** Where in its panel a letter stands, as shares of the width and height, worth more the more usual that is in real layouts. */
const PLACES: { at: Point; worth: number }[] = [
  { at: [0, 0], worth: 1 },
  { at: [0, 1], worth: 0.85 },
  { at: [0.5, 1], worth: 0.85 },
  { at: [1, 1], worth: 0.8 },
  { at: [1, 0], worth: 0.75 },
  { at: [0.5, 0], worth: 0.7 },
  { at: [0, 0.5], worth: 0.6 },
];

/** On the scale of a cut's score. */
const SCORES = {
  letterInPlace: 2.2,
  letterAnywhere: 0.5,
  panel: -0.9,
  /** For a cut across the whole width: where rows and columns explain the letters equally, it is rows. */
  betweenRows: 0.3,
  /** For each panel, when there are at least as many as the caption names. */
  captionAgrees: 0.9,
  unnamedPanel: -0.6,
  /** For letters that run on across a cut, counting the panels whose letters were not read. */
  inSequence: 0.4,
  /** When the top left panel is not A. */
  startsLate: -1,
  /** For each halving of a panel's area below an even share. */
  small: -0.25,
  /** For each doubling of its long side over its short side beyond `SLENDER`. */
  slender: -0.4,
};
const SLENDER = 3;
/** A letter worth less, such as a scrap of an axis title, labels nothing. */
const LEAST_WORTH = 0.3;
/** The share of the letters that must have been read for there to be more panels than the caption names. */
const LEAST_READ_UNNAMED = 0.75;
/** Letters that no caption names may mark bars or bands, so a cut through artwork costs this many times more. */
const UNNAMED_CAUTION = 3;
/** How far from its place, as a share of the panel, a letter is worth about a third. */
const PLACE_TOLERANCE = 0.2;

/** The search follows a region's few best cuts, and only its best one after this many regions. */
const CUTS_FOLLOWED = 5;
const CUT_MARGIN = 0.9;
const MOST_REGIONS = 1500;
/** Promise of a cut that passes just by a letter, within this many of the letter's heights. */
const BY_LETTER = { promise: 0.9, heights: 1.5 };
const LEAST_CUT_SPACING = 10;

export interface LetteredPanel {
  box: Box;
  letter: string | null;
}

interface ScoredPanel extends LetteredPanel {
  /** What its letter adds to the score. */
  worth: number;
}

export interface Layout {
  score: number;
  panels: ScoredPanel[];
}

/** All in the ink map's pixels. `named` counts the caption's letters. Gives one panel if no cut pays. */
export function letteredLayout(map: InkMap, figure: Box, pictures: Box[], lettering: Lettering, named: number): Layout {
  const { alphabet, candidates } = lettering;
  const unread = Math.max(0, named - new Set(candidates.map(({ letter }) => letter)).size);
  const evenArea = area(figure) / (named || alphabet.length);
  const solved = new Map<string, Layout[][]>();

  /** For each place of the letters, the best layout of `region` with 1, 2, 3… panels. */
  function solve(region: Box): Layout[][] {
    const known = solved.get(region.join());
    if (known) return known;
    const inside = candidates.filter(({ box }) => containsPoint(region, centre(box)));
    const best = PLACES.map((place) => [asPanel(region, inside, place, evenArea)]);
    solved.set(region.join(), best);
    const most = Math.min(
      alphabet.length,
      new Set(inside.map(({ letter }) => letter)).size + unread + 1,
      Math.round((3 * area(region)) / evenArea),
    );
    if (most < 2) return best;
    const followed = promisingCuts(cutsThrough(map, region, pictures), region, inside);
    for (const cut of followed.slice(0, solved.size > MOST_REGIONS ? 1 : CUTS_FOLLOWED)) {
      const [first, second] = partsOf(map, region, cut).map(solve);
      const caution = cut.score < 0 && named === 0 ? UNNAMED_CAUTION : 1;
      const score = caution * cut.score + (SCORES.betweenRows * cut.axis * width(region)) / width(figure);
      best.forEach((layouts, place) => improve(layouts, first[place], second[place], score, most));
    }
    return best;
  }

  return solve(figure)
    .flat()
    .map(({ score, panels }) => ({ score: panels.length === 1 ? 0 : score + asWhole(panels, alphabet, named), panels }))
    .reduce((a, b) => (b.score > a.score ? b : a));
}

/** What can only be judged of a complete layout: whether its letters start at A and agree with the caption. */
function asWhole(panels: LetteredPanel[], alphabet: string[], named: number): number {
  const read = alphabet.slice(0, panels.length).filter((letter) => panels.some((panel) => panel.letter === letter));
  const speaksForItself = read.length >= LEAST_READ_UNNAMED * panels.length;
  if (panels.length > named && !speaksForItself) return -Infinity;
  const agreement = panels.length >= named ? SCORES.captionAgrees * named : 0;
  const unnamed = SCORES.unnamedPanel * Math.max(0, panels.length - named);
  return agreement + unnamed + (impliedStarts(panels)[0] ? SCORES.startsLate : 0);
}

function asPanel(box: Box, letters: Letter[], place: (typeof PLACES)[number], evenArea: number): Layout {
  const slenderness = Math.max(width(box) / height(box), height(box) / width(box));
  const shape =
    SCORES.small * Math.max(0, Math.log2(evenArea / area(box))) ** 1.5 +
    SCORES.slender * Math.max(0, Math.log2(slenderness / SLENDER));
  let best: { letter: string | null; worth: number } = { letter: null, worth: 0 };
  for (const { letter, line, weight } of letters) {
    const [dx, dy] = place.at.map((share, axis) => {
      const pointOf = (of: Box) => of[axis] + share * (of[axis + 2] - of[axis]);
      return (pointOf(line) - pointOf(box)) / (box[axis + 2] - box[axis]);
    });
    const fit = Math.exp(-Math.hypot(dx, dy) / PLACE_TOLERANCE);
    const worth = weight * (SCORES.letterAnywhere + SCORES.letterInPlace * place.worth * fit);
    if (worth > Math.max(best.worth, LEAST_WORTH)) best = { letter, worth };
  }
  return { score: SCORES.panel + shape + best.worth, panels: [{ box, ...best }] };
}

/** Keeps in `layouts` any pairing of the two sides' layouts that beats the best of its size so far. */
function improve(layouts: Layout[], firsts: Layout[], seconds: Layout[], cutScore: number, most: number): void {
  for (const first of firsts) {
    for (const second of seconds) {
      const count = first.panels.length + second.panels.length;
      if (count > most) break;
      const toBeat = layouts[count - 1]?.score ?? -Infinity;
      if (first.score + second.score + cutScore + SCORES.inSequence <= toBeat) continue;
      const joined = join(first, second);
      if (joined.score + cutScore > toBeat) layouts[count - 1] = { ...joined, score: joined.score + cutScore };
    }
  }
}

/** A letter found on both sides stays where it is worth more. */
function join(first: Layout, second: Layout): Layout {
  let score = first.score + second.score;
  const panels = [...first.panels, ...second.panels].map((panel, i, all) => {
    const beats = (other: ScoredPanel, j: number) =>
      other.letter === panel.letter && (other.worth > panel.worth || (other.worth === panel.worth && j < i));
    if (!panel.letter || !all.some(beats)) return panel;
    score -= panel.worth;
    return { box: panel.box, letter: null, worth: 0 };
  });
  const count = first.panels.length;
  const before = impliedStarts(panels.slice(0, count)).at(-1) ?? NaN;
  if (before + count === impliedStarts(panels.slice(count))[0]) score += SCORES.inSequence;
  return { score, panels };
}

/** Counting back from each panel that has a letter, which letter the first panel has: 0 for A. */
function impliedStarts(panels: LetteredPanel[]): number[] {
  return panels.flatMap(({ letter }, i) =>
    letter ? [letter.toUpperCase().charCodeAt(0) - 'A'.charCodeAt(0) - i] : [],
  );
}

/** Best first, and no two close together. */
function promisingCuts(cuts: Cut[], region: Box, letters: Letter[]): Cut[] {
  const promiseOf = ({ axis, from, to, score }: Cut) => {
    let byLetter = 0;
    for (const { box, weight } of letters) {
      const reach = BY_LETTER.heights * height(box);
      const [before, after] = [box[axis] + height(box) / 3 - to, from - box[axis + 2] + height(box) / 3];
      if (before >= 0 && before < reach) byLetter = Math.max(byLetter, weight);
      else if (after >= 0 && after < reach && box[axis] - region[axis] > 2 * reach)
        byLetter = Math.max(byLetter, weight / 2);
    }
    const share = ((from + to) / 2 - region[axis]) / (region[axis + 2] - region[axis]);
    return score + BY_LETTER.promise * byLetter - Math.abs(share - 0.5);
  };
  const ranked = cuts.map((cut) => ({ cut, promise: promiseOf(cut) })).sort((a, b) => b.promise - a.promise);
  const kept: Cut[] = [];
  for (const { cut, promise } of ranked) {
    if (kept.length === CUTS_FOLLOWED || promise < ranked[0].promise - CUT_MARGIN) break;
    if (kept.every((other) => other.axis !== cut.axis || Math.abs(other.to - cut.to) >= LEAST_CUT_SPACING))
      kept.push(cut);
  }
  return kept;
}
