/** Picks a tile's scale bar and its length. A wrong scale is worse than none, so any doubt leaves the length null. */
import { least } from '../../../core/collections.ts';
import {
  area,
  boundsOf,
  centre,
  containsPoint,
  gapBetween,
  grow,
  height,
  overlapX,
  overlapY,
  shareInside,
  width,
} from '../../../core/geometry.ts';
import type { Box } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { Panel, TextLine } from '../../../record/schema.ts';
import { barsIn } from './bars.ts';
import { barClauses, lengthInLabel, lengthsFor, namesBar, type Length } from './lengths.ts';

export interface FoundBar {
  box: Box;
  length: Length | null;
}

export interface Surroundings {
  pixels: Pixels;
  text: TextLine[];
  /** All of the figure's. */
  tiles: Box[];
  caption: string | null;
  panel: Pick<Panel, 'label' | 'caption' | 'modality'>;
}

/** A bar without a label lies within this share of the tile from its top or bottom. */
const MARGIN = 0.22;
const STRIP = 2;
const UNDER = 0.25;
const LEAST_SHARE = 0.025;
const MOST_SHARE = 0.88;
const SURELY_READ = 0.7;
/** In a micrograph, a bar of this many millimetres is one of micrometres whose "µ" the PDF's font has turned to "m". */
const MOST_IN_MICROGRAPH = 0.004;
/** One pixel in a shorter bar is more than 6 % of it. */
const SHORTEST_TO_MEASURE = 16;
const SHORTEST_UNANNOUNCED = 24;

export function findScaleBar(tile: Box, around: Surroundings): FoundBar | null {
  const lines = around.text
    .map(({ text, confidence, quad }) => ({ text, confidence, box: boundsOf(quad) }))
    .filter(({ box }) => gapBetween(box, tile) < 2 * height(box))
    .map((line) => ({ ...line, length: lengthInLabel(line.text) }));
  const isMicrograph = around.panel.modality?.code.startsWith('DM') ?? true;
  // A band is a bar too.
  const isBlot = around.panel.modality?.code === 'GGEL' || width(tile) > STRIP * height(tile);
  if (isBlot && !isMicrograph && !lines.some(({ length }) => length)) return null;

  const bars = [...barsIn(around.pixels, tile), ...barsUnder(tile, around)]
    .filter((box) => width(box) >= LEAST_SHARE * width(tile) && width(box) <= MOST_SHARE * width(tile))
    // The strokes of letters and their dashes are bars too.
    .filter((box) => !lines.some((line) => width(box) < 1.3 * height(line.box) && shareInside(box, line.box) > 0.5))
    .map((box) => ({
      box,
      label: least(
        lines.filter((line) => labels(line.box, box)),
        (line) => (line.length ? 0 : 1),
      ),
    }));
  const labelled = bars.filter(({ label }) => label?.length);
  const fromRim = ({ box }: { box: Box }) =>
    Math.min(Math.abs(tile[3] - box[3]), 1.5 * (box[1] - tile[1])) / Math.max(height(tile), Math.sqrt(area(tile)));
  const rivals =
    labelled.length > 0
      ? labelled
      : bars.filter(
          (bar) => fromRim(bar) <= MARGIN && (width(bar.box) >= SHORTEST_UNANNOUNCED || namesBar(around.caption ?? '')),
        );
  const bar = least(rivals, fromRim);
  if (!bar) return null;

  const stated = statedLengths(around);
  const read = bar.label && bar.label.confidence >= SURELY_READ ? bar.label.length : null;
  const isContradicted = read && stated?.length && stated.every(({ metres }) => metres !== read.metres);
  const fromLegend =
    stated?.length === 1 && (bar.label?.length ?? stated[0]).metres === stated[0].metres ? stated[0] : null;
  const length = isContradicted ? null : (read ?? fromLegend);
  // A second bar belongs to an inset, and nothing says which is which.
  const isSure = rivals.length === 1 && width(bar.box) >= SHORTEST_TO_MEASURE;
  const isPlausible = read || !isMicrograph || (length?.metres ?? 0) <= MOST_IN_MICROGRAPH;
  return { box: bar.box, length: isSure && isPlausible ? length : null };
}

/** A bar on the paper just under a tile is flush with one of its sides, which a rule under a heading is not. */
function barsUnder(tile: Box, { pixels, tiles }: Surroundings): Box[] {
  const beneath = tiles
    .filter((other) => other[1] >= tile[3] - 2 && overlapX(other, tile) > 0)
    .map((other) => other[1]);
  const under: Box = [
    tile[0] - 6,
    tile[3] - 0.1 * height(tile),
    tile[2] + 6,
    Math.min(tile[3] + UNDER * height(tile), ...beneath),
  ];
  return barsIn(pixels, under).filter(
    (bar) => bar[3] >= tile[3] && Math.min(Math.abs(bar[0] - tile[0]), Math.abs(bar[2] - tile[2])) < 0.15 * width(tile),
  );
}

/** Whether the line stands just above the bar, just below it or beside it. */
function labels(line: Box, bar: Box): boolean {
  const isStacked =
    containsPoint(grow(bar, height(line), Infinity), centre(line)) || overlapX(line, bar) > 0.8 * width(bar);
  return (isStacked || overlapY(line, bar) > 0) && gapBetween(line, bar) < 1.3 * height(line);
}

/** What the legend says of the panel's bars: in its own part, or else for the whole figure. */
function statedLengths({ caption, panel }: Surroundings): Length[] | null {
  const own = barClauses(panel.caption ?? '');
  const all = barClauses(caption ?? '');
  const isGeneral =
    all.length === 1 &&
    (/bars/i.test(all[0]) || panel.caption === null) &&
    (endsLegend(all[0], caption ?? '') || /all $/i.test(caption?.split(all[0])[0] ?? ''));
  return lengthsFor(own.length > 0 ? own : isGeneral || panel.caption === null ? all : [], panel.label);
}

/** Whether no panel is described after the clause. */
const endsLegend = (clause: string, caption: string): boolean =>
  !/(?:^|\. )(?:\([A-Za-z][-–,) ]|[a-z],? \p{Lu})/u.test(caption.slice(caption.lastIndexOf(clause) + clause.length));
