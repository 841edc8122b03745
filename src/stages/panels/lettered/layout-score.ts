/**
 * How well a layout explains a figure's letters: one letter to a panel, each at the same place in its panel and in
 * sequence, and as many panels as the caption names.
 */
import { area, height, width, type Box, type Point } from '../../../core/geometry.ts';
import type { Letter } from './letters.ts';

/** Where in its panel a letter stands, as shares of the width and height, worth more the more usual that is in real layouts. */
export const PLACES: { at: Point; worth: number }[] = [
  { at: [0, 0], worth: 1 },
  { at: [0, 1], worth: 0.85 },
  { at: [0.5, 1], worth: 0.85 },
  { at: [1, 1], worth: 0.8 },
  { at: [1, 0], worth: 0.75 },
  { at: [0.5, 0], worth: 0.7 },
  { at: [0, 0.5], worth: 0.6 },
];

/** On the scale of a cut's score. */
export const SCORES = {
  letterInPlace: 2.2,
  letterAnywhere: 0.5,
  panel: -0.9,
  /** For a cut across the whole width: where rows and columns explain the letters equally, it is rows. */
  betweenRows: 0.3,
  /** For a cut through ink that runs on across a gutter. Edges on its two sides may line up by chance. */
  acrossGutter: -0.3,
  /** For each panel that the caption names, and once more when none is missing. */
  captionAgrees: 0.9,
  /** For a panel whose letter was not read, where no missing letter would follow on from its neighbours'. */
  misfit: -1.2,
  unnamedPanel: -0.6,
  uncaptionedPanel: -0.25,
  /** For letters that run on across a cut, counting the panels whose letters were not read. */
  inSequence: 0.7,
  /** In place of a cut's score. */
  inset: -0.2,
  /** For leaving a strip of headings to no panel. */
  headings: -1,
  /** For a panel that is only lines of text, with no letter in its place. It is another's title or a footnote. */
  wordsAlone: -2,
  /** When the top left panel is not A. */
  startsLate: -1,
  /** For each halving of a panel's area below an even share. */
  small: -0.25,
  /** For each doubling of its long side over its short side beyond `SLENDER`. */
  slender: -0.4,
};
const SLENDER = 3;
const STEPS = [-1, 1] as const;
/** A letter worth less, such as a scrap of an axis title, labels nothing. */
const LEAST_WORTH = 0.3;
/** A letter worth no more than this stands nowhere in particular. */
export const STRAY_WORTH = 0.6;
/** The share of the letters that must have been read for there to be more panels than the caption names. */
const LEAST_READ_UNNAMED = 0.75;
/** How far from its place, as a share of the panel, a letter is worth about a third. */
const PLACE_TOLERANCE = 0.2;

export interface LetteredPanel {
  box: Box;
  letter: string | null;
  /** Where its letter was read. */
  mark?: Box;
  /** It lies over another panel. */
  isInset?: boolean;
}

export interface ScoredPanel extends LetteredPanel {
  /** What its letter adds to the score. */
  worth: number;
  /** The panel with its next best letter, should another panel have a better claim to this one. */
  otherwise?: ScoredPanel;
}

export interface Layout {
  score: number;
  panels: ScoredPanel[];
  /** The score of its worst cut. */
  worstCut: number;
}

/** What can only be judged of a complete layout: whether its letters start at A and agree with the caption. */
export function asWhole(panels: LetteredPanel[], alphabet: string[], inCaption: number | null): number {
  const named = inCaption ?? 0;
  const read = alphabet.slice(0, panels.length).filter((letter) => panels.some((panel) => panel.letter === letter));
  const speaksForItself = read.length >= LEAST_READ_UNNAMED * panels.length;
  if (panels.length > named && !speaksForItself) return -Infinity;
  const agreement = SCORES.captionAgrees * (panels.length >= named ? named : Math.max(0, panels.length - 1));
  const unnamed =
    (inCaption === null ? SCORES.uncaptionedPanel : SCORES.unnamedPanel) * Math.max(0, panels.length - named);
  const isSpare = (rank: number) => rank in alphabet && panels.every(({ letter }) => letter !== alphabet[rank]);
  const fits = (i: number) => STEPS.some((step) => isSpare(i + impliedStart(panels, i, step)));
  const misfits = read.length === 0 ? [] : panels.filter(({ letter }, i) => !letter && !fits(i));
  return agreement + unnamed + SCORES.misfit * misfits.length + (impliedStart(panels, 0, 1) ? SCORES.startsLate : 0);
}

export function asPanel(
  box: Box,
  letters: Letter[],
  place: (typeof PLACES)[number],
  evenArea: number,
  isWordsAlone = false,
): Layout {
  const slenderness = Math.max(width(box) / height(box), height(box) / width(box));
  const shape =
    SCORES.small * Math.max(0, Math.log2(evenArea / area(box))) ** 1.5 +
    SCORES.slender * Math.max(0, Math.log2(slenderness / SLENDER));
  let best: ScoredPanel = { box, letter: null, worth: 0 };
  for (const { letter, box: mark, line, weight } of letters) {
    const dx = offset(line, box, place.at, 0);
    const dy = offset(line, box, place.at, 1);
    const fit = Math.exp(-Math.sqrt(dx * dx + dy * dy) / PLACE_TOLERANCE);
    const worth = weight * (SCORES.letterAnywhere + SCORES.letterInPlace * place.worth * fit);
    if (worth <= LEAST_WORTH) continue;
    const other = best.letter === letter ? best.otherwise : best;
    if (worth > best.worth) best = { box, letter, mark, worth, otherwise: other?.worth ? other : undefined };
    else if (best.letter !== letter && worth > (best.otherwise?.worth ?? 0))
      best.otherwise = { box, letter, mark, worth };
  }
  const content = isWordsAlone && best.worth <= STRAY_WORTH ? SCORES.wordsAlone : 0;
  return { score: SCORES.panel + shape + content + best.worth, panels: [best], worstCut: Infinity };
}

/** How far `line` is from the place `at` in `box`, as a share of the box. */
function offset(line: Box, box: Box, at: Point, axis: number): number {
  const shift = (1 - at[axis]) * (line[axis] - box[axis]) + at[axis] * (line[axis + 2] - box[axis + 2]);
  return shift / (box[axis + 2] - box[axis]);
}

/** A letter found on both sides stays where it is worth more. */
export function join(first: Layout, second: Layout): Omit<Layout, 'worstCut'> {
  let score = first.score + second.score;
  const count = first.panels.length;
  const panels = first.panels.concat(second.panels);
  for (let i = 0; i < count; i++) {
    for (let j = count; panels[i].letter && j < panels.length; j++) {
      if (panels[i].letter !== panels[j].letter) continue;
      const loser = panels[j].worth > panels[i].worth ? i : j;
      const { box, worth, otherwise, isInset } = panels[loser];
      const isFree = otherwise && panels.every(({ letter }) => !letter || letter !== otherwise.letter);
      panels[loser] = isFree ? otherwise : { box, letter: null, worth: 0, isInset };
      score += panels[loser].worth - worth;
    }
  }
  if (impliedStart(panels, count - 1, -1) === impliedStart(panels, count, 1)) score += SCORES.inSequence;
  return { score, panels };
}

/** From 0 for A or a. */
const rankOf = (letter: string): number => (letter.charCodeAt(0) & 31) - 1;

/** Going by the first letter met from panel `from` in steps of `step`, the rank of the first panel's letter, or NaN. */
function impliedStart(panels: LetteredPanel[], from: number, step: 1 | -1): number {
  for (let i = from; i >= 0 && i < panels.length; i += step) {
    const { letter } = panels[i];
    if (letter) return rankOf(letter) - i;
  }
  return NaN;
}
