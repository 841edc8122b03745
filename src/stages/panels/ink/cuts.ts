/** The straight cuts through a region, each scored by how much it looks like a border between panels. */
import { collide, grow, shareInside, type Box } from '../../../core/geometry.ts';
import { AXES, type Axis, type InkMap, LONGEST_SIDE, type Profile } from './ink-map.ts';
import type { Scene } from './scene.ts';

/** In the ink map's pixels. */
const THINNEST_PANEL = 18;
const WIDE_GUTTER = 24;
const LINES_PER_CUT = 4;
const SEAM_FLANK = 3;
const SEAM_NEIGHBOURS = [3, 5, 8, 12];
/** Faint ink on less than this share of a line is noise. */
const SPECK = 0.02;

/** A `WIDE_GUTTER` scores `WIDE_GUTTER_SCORE`, a perfect seam about as much, and a line through artwork below 0. */
const WIDE_GUTTER_SCORE = 0.5;
const THROUGH_INK = -0.45;
const THROUGH_TEXT = -0.4;
const PER_CROSSING = -0.06;
const MOST_CROSSINGS = 12;
const INKED_LENGTH = -0.7;
const PERFECT_SEAM = 0.4;
/** The shares of a line, beyond those of the lines beside it, at which a seam starts to count and is perfect. */
const SEAM_RANGE = [0.12, 0.55];

// For each line of a region. A search asks for thousands of regions, and a typed array is dear to make.
const scores = new Float32Array(LONGEST_SIDE);
const inText = new Uint8Array(LONGEST_SIDE);

export interface Cut {
  axis: Axis;
  /** The first part ends at `from` and the second starts at `to`. They differ by the gutter. */
  from: number;
  to: number;
  score: number;
}

/** Every gutter of `region`, and each inked line that is better than its neighbours. */
export function cutsThrough(scene: Scene, region: Box): Cut[] {
  const cuts: Cut[] = [];
  for (const axis of AXES) {
    const start = region[axis];
    const profile = scene.map.profile(axis, region);
    const last = profile.ink.length - THINNEST_PANEL;
    scoreLines(scene, region, axis, profile);
    for (let i = THINNEST_PANEL; i < last; i++) {
      const from = start + i;
      if (profile.ink[i] === 0) {
        while (profile.ink[i] === 0) i++;
        cuts.push({ axis, from, to: start + i, score: gutterScore(start + i - from) });
        continue;
      }
      let best = i;
      for (const end = Math.min(i + LINES_PER_CUT, last) - 1; i < end && profile.ink[i + 1];) {
        if (scores[++i] > scores[best]) best = i;
      }
      cuts.push({ axis, from: start + best, to: start + best, score: scores[best] });
    }
  }
  return cuts;
}

const gutterScore = (gap: number): number =>
  WIDE_GUTTER_SCORE * (gap < WIDE_GUTTER ? Math.sqrt(gap / WIDE_GUTTER) : 1 + Math.log(gap / WIDE_GUTTER) / 2);

/** Fills `scores`, for the lines that have ink. */
function scoreLines({ pictures, words }: Scene, region: Box, axis: Axis, { ink, crossing, seam }: Profile): void {
  const start = region[axis];
  const length = region[3 - axis] - region[1 - axis];
  const edges = pictureEdges(pictures, region, axis);
  inText.fill(0);
  for (const box of words) {
    if (!collide(box, region, 2)) continue;
    inText.fill(1, Math.max(0, box[axis] - start + 2), Math.max(0, box[axis + 2] - start - 1));
  }
  for (let i = THINNEST_PANEL; i < ink.length - THINNEST_PANEL; i++) {
    if (ink[i] === 0) continue;
    const isSpeck = crossing[i] === 0 && ink[i] < SPECK * length;
    const crossed = PER_CROSSING * Math.min(crossing[i], MOST_CROSSINGS);
    const through = isSpeck ? 0 : THROUGH_INK + crossed + (INKED_LENGTH * ink[i]) / length;
    // The rows of a heatmap are all seams, so a seam must stand out from the lines around it.
    let sharpness = seam[i] / length;
    if (sharpness > SEAM_RANGE[0]) {
      for (const step of SEAM_NEIGHBOURS) {
        sharpness -= (seam[i - step] + seam[i + step]) / (2 * SEAM_NEIGHBOURS.length * length);
      }
    }
    const seamShare =
      edges.length > 0 && edges.includes(start + i)
        ? 1
        : Math.min(1, Math.max(0, sharpness - SEAM_RANGE[0]) / (SEAM_RANGE[1] - SEAM_RANGE[0]));
    scores[i] = through + seamShare * (PERFECT_SEAM - through) + THROUGH_TEXT * inText[i];
  }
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

export function withEdge(box: Box, edge: number, at: number): Box {
  const moved: Box = [box[0], box[1], box[2], box[3]];
  moved[edge] = at;
  return moved;
}

/** Some programs store one picture as abutting strips, so only the edges of stout pictures count. */
function pictureEdges(pictures: Box[], region: Box, axis: Axis): number[] {
  const span = (box: Box, along: number) => box[along + 2] - box[along];
  return pictures
    .filter((box) => shareInside(box, grow(region, 2)) > 0.8 && span(box, 1 - axis) > 0.7 * span(region, 1 - axis))
    .filter((box) => span(box, axis) > 0.4 * span(box, 1 - axis))
    .flatMap((box) => [Math.round(box[axis]), Math.round(box[axis + 2])]);
}
