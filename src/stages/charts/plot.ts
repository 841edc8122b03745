/** One plot area, with what the network saw in and around it. */
import { least } from '../../core/collections.ts';
import type { Colour } from '../../core/colours.ts';
import { type Box, centre, containsPoint, gapBetween, grow, type Point } from '../../core/geometry.ts';
import type { ChartMark } from '../../record/chart.ts';
import { boundsAlong } from '../text/band.ts';
import type { SpotKind } from './seeing/channels.ts';
import { type Edge, findEdges } from './seeing/edges.ts';
import type { Framed, PlotArea } from './seeing/plots.ts';
import { colourAt, type Sight } from './seeing/sight.ts';
import type { Spot, Spots } from './seeing/spots.ts';
import type { Style } from './seeing/style.ts';
import type { Text } from './seeing/texts.ts';
import type { Drawing } from './vector/drawing.ts';

/** How far outside its plot a mark may lie, in working pixels. */
export const OVERHANG = 6;

export interface Plot extends Framed {
  sight: Sight;
  /** Of the whole panel. */
  spots: Spots;
  texts: Text[];
  /** The boxes of the panel's other plots. */
  others: Box[];
  /** Set where it could as well be of another kind. */
  isUnclear?: boolean;
  /** The plot below it whose labels it shares. */
  foot?: Foot;
  /** Insets and colour bars. */
  foreign: Box[];
  /** Null where the figure has no vector art. */
  drawing: Drawing | null;
}

export type Foot = Pick<Plot, 'box' | 'runs' | 'texts'>;

/** A series as it is found, before it is named. */
export interface Found {
  style: Style;
  marks: ChartMark[];
  doubt?: string;
  /** Where it has one that no key gives. */
  name?: string;
  /** Set where the marks are only points along a line. */
  isTraced?: boolean;
}

/** The place along the positions. */
export const along = ({ horizontal }: PlotArea, at: Point): number => (horizontal ? at[1] : at[0]);
/** The place along the values, which grows upwards or rightwards. */
export const up = ({ horizontal }: PlotArea, at: Point): number => (horizontal ? at[0] : -at[1]);
export const placeAt = ({ horizontal }: PlotArea, u: number, v: number): Point => (horizontal ? [v, u] : [u, -v]);

/** At a place along the positions and along the values. */
export const colourIn = ({ sight, horizontal }: Plot, u: number, v: number): Colour =>
  horizontal ? colourAt(sight, v, u) : colourAt(sight, u, -v);

export function isNearest({ box, others }: Plot, piece: Box): boolean {
  return least([box, ...others], (plot) => gapBetween(plot, piece)) === box;
}

/** Strongest first. */
export function spotsIn(plot: Plot, kind: SpotKind, score: number, reach = OVERHANG): Spot[] {
  const box = grow(plot.box, reach);
  return plot.spots[kind].filter(
    (spot) =>
      spot.score >= score &&
      containsPoint(box, spot.at) &&
      isNearest(plot, [...spot.at, ...spot.at]) &&
      !isForeign(plot, spot.at),
  );
}

/** Strongest first. */
export function edgesIn(plot: Plot, kind: SpotKind, score: number): Edge[] {
  return findEdges(plot.sight.fine, plot, kind).filter((edge) => edge.score >= score && !isForeign(plot, edge.at));
}

/** Whether what lies at a place is none of the plot's marks. */
export const isForeign = (plot: Plot, at: Point): boolean =>
  isInText(plot, at) || plot.foreign.some((box) => containsPoint(box, at));

/** Letters are full of dots and strokes. Marks, though, are often read as these. */
const LOOKALIKES = /[oO0xXΔAVv8ΦΟIlHTDC]/g;

const isWording = ({ text, confidence }: Text) =>
  confidence > 0.8 && (/[\p{L}\d]/u.test(text.replace(LOOKALIKES, '')) || new Set(text).size > 2);
const covers = (word: Text, at: Point) => containsPoint(boundsAlong(word, word.quad), centre(boundsAlong(word, [at])));

export function isInText({ texts }: Pick<Plot, 'texts'>, at: Point): boolean {
  for (const line of texts)
    if (containsPoint(line.box, at) && line.words.some((word) => isWording(word) && covers(word, at))) return true;
  return false;
}

/** Sorts the items, and parts them wherever neighbours are more than `gap` apart. */
export function runsOf<T>(items: readonly T[], place: (item: T) => number, gap: number): T[][] {
  const runs: T[][] = [];
  let last = -Infinity;
  for (const item of items.toSorted((a, b) => place(a) - place(b))) {
    if (!runs.length || place(item) - last > gap) runs.push([]);
    runs[runs.length - 1].push(item);
    last = place(item);
  }
  return runs;
}
