/** Proposes every rectangle that may be a tile: patches of ink, peeled to their straight sides and cut at their seams. */
import { blobBoxesOf } from '../../../core/blobs.ts';
import { sum } from '../../../core/collections.ts';
import { height, width, type Box } from '../../../core/geometry.ts';
import type { Grey } from '../../../core/pixels.ts';
import { AXES, Lines, withSpan, type Axis } from './tones.ts';

/** A straight line across a box, where two pictures may meet. */
export interface Seam {
  axis: Axis;
  place: number;
  /** The share of its length along which it shows. */
  strength: number;
}

export interface Candidate {
  box: Box;
  /** The strongest in each direction. */
  seams: Seam[];
}

/** Tones from these up count as paper. The first two ignore JPEG's ripples and tinted grounds; the last keeps pale blots. */
const PAPERS = [238, 205, 252];
const LEAST_THICKNESS = 7;
const LEAST_LENGTH = 20;
/** Of the figure's longer side. Most letters are smaller. */
const LEAST_SHARE = 0.025;
/** A side is a picture's once this much of it is ink. Less is a tick, an arrow or a letter that touches it. */
const SOLID = 0.62;
/** A photograph fills this much of its patch, at these heights. Axes, curves and outlines fill less. */
const FILLED = 0.4;
const PROBES = [0.1, 0.3, 0.5, 0.7, 0.9];
const BARE = 0.12;
const LEAST_SEAM = 0.55;
const GRID_SEAM = 0.65;
/** Seams nearly as strong as the best are cut with it, as in a grid. */
const AS_STRONG = 0.88;
/** Edges this close are the two sides of one rule or gutter. */
const RULE = 5;
const MOST_DEPTH = 5;
/** A halftone or a dense table could otherwise be cut without end. */
const MOST_CANDIDATES = 4000;

const isLarge = (box: Box) =>
  Math.min(width(box), height(box)) >= LEAST_THICKNESS && Math.max(width(box), height(box)) >= LEAST_LENGTH;

/** How closely a patch of ink is looked into. A glance is for a solid one alone, and on the usual paper. */
export type Care = 'none' | 'glance' | 'full';

export function candidatesIn(tones: Grey, figureSide: number, careFor: (patch: Box) => Care): Candidate[] {
  const found = new Map<string, Candidate>();
  const shortest = LEAST_SHARE * figureSide;
  const isWorthIt = (box: Box) => isLarge(box) && Math.max(width(box), height(box)) >= shortest;
  const explore = (region: Box, paper: number, depth: number): void => {
    if (depth > MOST_DEPTH || found.size > MOST_CANDIDATES || !isWorthIt(region)) return;
    const box = peel(tones, region, paper);
    if (!isWorthIt(box)) return;
    for (const rest of outside(box, region)) explore(rest, paper, depth + 2);
    // Boxes that differ by a pixel are mostly one, found on two papers.
    const key = box.map((side) => side >> 1).join();
    if (found.has(key)) return;
    const seams = AXES.map((axis) => seamsAcross(tones, box, axis, paper));
    found.set(key, { box, seams: seams.flatMap((all) => all.slice(0, 1)) });
    const [first, second] = seams.map((all) => all[0]?.strength ?? 0);
    const [stronger, weaker] = first > second ? seams : seams.toReversed();
    for (const part of cut(box, stronger)) {
      explore(part, paper, depth + 1);
      // A grid's seam may show along most of the grid, and yet not in this part of it.
      if (depth === 0 && weaker[0]?.strength >= GRID_SEAM)
        for (const cell of cut(part, weaker)) explore(cell, paper, depth + 2);
    }
  };
  const isAllGlanced = careFor([0, 0, tones.width, tones.height]) !== 'full';
  for (const paper of isAllGlanced ? PAPERS.slice(0, 1) : PAPERS) {
    for (const patch of blobBoxesOf(tones, paper).filter(isWorthIt)) {
      const care = careFor(patch);
      if (care === 'full' || (care === 'glance' && paper === PAPERS[0] && isSolid(tones, patch, paper)))
        explore(patch, paper, 0);
    }
  }
  return [...found.values()];
}

function isSolid(tones: Grey, patch: Box, paper: number): boolean {
  const rows = new Lines(tones, patch, 1);
  return (
    sum(PROBES, (share) => rows.ink(patch[1] + Math.floor(share * height(patch)), paper)) >= FILLED * PROBES.length
  );
}

/** Moves the emptiest side inwards until all four are solid. */
function peel(tones: Grey, region: Box, paper: number): Box {
  const box: Box = [...region];
  const inkOn = (side: number) => new Lines(tones, box, (side % 2) as Axis).ink(box[side] - (side >> 1), paper);
  while (isLarge(box)) {
    const inks = [0, 1, 2, 3].map(inkOn);
    const least = Math.min(...inks);
    if (least >= SOLID) break;
    const side = inks.indexOf(least);
    do box[side] += side < 2 ? 1 : -1;
    while (isLarge(box) && inkOn(side) < Math.min(least + BARE, SOLID));
  }
  return box;
}

/** What was peeled off, which may be a smaller picture that touches the larger. */
function outside(box: Box, region: Box): Box[] {
  return AXES.flatMap((axis) => [
    withSpan(region, axis, region[axis], box[axis]),
    withSpan(region, axis, box[axis + 2], region[axis + 2]),
  ]);
}

/** Strongest first. */
function seamsAcross(tones: Grey, box: Box, axis: Axis, paper: number): Seam[] {
  const lines = new Lines(tones, box, axis);
  const runs: { from: number; to: number; strength: number }[] = [];
  for (let at = LEAST_THICKNESS - 1; at <= box[axis + 2] - box[axis] - LEAST_THICKNESS; at++) {
    const place = box[axis] + at;
    const bare = 1 - lines.ink(place, paper, BARE);
    const pale = lines.paleness(place, GRID_SEAM);
    const strength = Math.max(
      lines.crispness(place, LEAST_SEAM),
      bare > 1 - BARE ? bare : 0,
      pale >= GRID_SEAM ? pale : 0,
    );
    if (strength < LEAST_SEAM) continue;
    const last = runs.at(-1);
    if (last && at - last.to <= RULE)
      runs[runs.length - 1] = { from: last.from, to: at, strength: Math.max(last.strength, strength) };
    else runs.push({ from: at, to: at, strength });
  }
  return runs
    .map(({ from, to, strength }) => ({ axis, place: box[axis] + Math.round((from + to) / 2), strength }))
    .sort((a, b) => b.strength - a.strength);
}

function cut(box: Box, seams: Seam[]): Box[] {
  if (seams.length === 0) return [];
  const [{ axis, strength: best }] = seams;
  const places = seams.filter(({ strength }) => strength >= AS_STRONG * best).map(({ place }) => place);
  const edges = [box[axis], ...places.sort((a, b) => a - b), box[axis + 2]];
  return edges.slice(1).map((end, i) => withSpan(box, axis, edges[i], end));
}
