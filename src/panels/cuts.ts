/** The straight cuts through a region, each scored by how much it looks like a border between panels. */
import { grow, shareInside, type Box } from '../core/geometry';
import { AXES, type Axis, type InkMap } from './ink-map';

/** In the ink map's pixels. */
const THINNEST_PANEL = 18;
const WIDE_GUTTER = 24;
const SEAM_FLANK = 3;
const SEAM_NEIGHBOURS = [3, 5, 8, 12];
/** Faint ink on less than this share of a line is noise. */
const SPECK = 0.02;

/** A gutter scores from 0 to `WIDE_GUTTER_SCORE`, a perfect seam about as much, and a line through artwork below 0. */
const WIDE_GUTTER_SCORE = 0.5;
const THROUGH_INK = -0.45;
const PER_CROSSING = -0.06;
const MOST_CROSSINGS = 12;
const INKED_LENGTH = -0.7;
const PERFECT_SEAM = 0.4;
/** The shares of a line, beyond those of the lines beside it, at which a seam starts to count and is perfect. */
const SEAM_RANGE = [0.12, 0.55];

export interface Cut {
  axis: Axis;
  /** The first part ends at `from` and the second starts at `to`. They differ by the gutter. */
  from: number;
  to: number;
  score: number;
}

/** Every gutter and every inked line of `region`. `pictures` are the PDF's own, whose edges count as seams. */
export function cutsThrough(map: InkMap, region: Box, pictures: Box[]): Cut[] {
  const cuts: Cut[] = [];
  for (const axis of AXES) {
    const edges = pictureEdges(pictures, region, axis);
    const length = region[3 - axis] - region[1 - axis];
    const seamAt = (at: number) => map.count('seam', axis, at, region) / length;
    for (let at = region[axis] + THINNEST_PANEL; at < region[axis + 2] - THINNEST_PANEL; at++) {
      const ink = map.count('ink', axis, at, region);
      if (ink === 0) {
        const from = at;
        while (at < region[axis + 2] && map.count('ink', axis, at, region) === 0) at++;
        cuts.push({ axis, from, to: at, score: WIDE_GUTTER_SCORE * Math.sqrt(Math.min(1, (at - from) / WIDE_GUTTER)) });
        continue;
      }
      const crossings = Math.min(map.count('crossing', axis, at, region), MOST_CROSSINGS);
      const isSpeck = crossings === 0 && ink < SPECK * length;
      const through = isSpeck ? 0 : THROUGH_INK + PER_CROSSING * crossings + (INKED_LENGTH * ink) / length;
      // The rows of a heatmap are all seams, so a seam must stand out from the lines around it.
      const around = SEAM_NEIGHBOURS.reduce((sum, step) => sum + seamAt(at - step) + seamAt(at + step), 0);
      const sharpness = seamAt(at) - around / (2 * SEAM_NEIGHBOURS.length);
      const seam = edges.includes(at)
        ? 1
        : Math.min(1, Math.max(0, sharpness - SEAM_RANGE[0]) / (SEAM_RANGE[1] - SEAM_RANGE[0]));
      cuts.push({ axis, from: at, to: at, score: through + seam * (PERFECT_SEAM - through) });
    }
  }
  return cuts;
}

/** The two sides of the cut, each drawn in to its ink. */
export function partsOf(map: InkMap, region: Box, { axis, from, to }: Cut): [Box, Box] {
  const side = (edge: number, at: number, margin: number): Box => {
    // A seam is blurred, and a sliver of the other side would hold this side's box open.
    const part = map.trim(withEdge(region, edge, at + margin));
    return part[edge] === at + margin ? withEdge(part, edge, at) : part;
  };
  const margin = from === to ? SEAM_FLANK : 0;
  return [side(axis + 2, from, -margin), side(axis, to, margin)];
}

const withEdge = (box: Box, edge: number, at: number): Box => box.map((old, i) => (i === edge ? at : old)) as Box;

/** Some programs store one picture as abutting strips, so only the edges of stout pictures count. */
function pictureEdges(pictures: Box[], region: Box, axis: Axis): number[] {
  const span = (box: Box, along: number) => box[along + 2] - box[along];
  return pictures
    .filter((box) => shareInside(box, grow(region, 2)) > 0.8 && span(box, 1 - axis) > 0.7 * span(region, 1 - axis))
    .filter((box) => span(box, axis) > 0.4 * span(box, 1 - axis))
    .flatMap((box) => [Math.round(box[axis]), Math.round(box[axis + 2])]);
}
