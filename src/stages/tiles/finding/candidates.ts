/** Proposes every rectangle that may be a tile: patches of ink, peeled to their straight sides and cut at their seams. */
import { blobsOf } from '../../../core/blobs.ts';
import { height, width, type Box } from '../../../core/geometry.ts';
import type { Grey } from '../../../core/pixels.ts';
import { AXES, lineAt, shareOf, withSpan, type Axis } from './tones.ts';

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

/** Tones from these up count as paper. The first keeps pale blots; the others ignore JPEG's ripples and tinted grounds. */
const PAPERS = [252, 238, 205];
const LEAST_THICKNESS = 7;
const LEAST_LENGTH = 20;
/** A side is a picture's once this much of it is ink. Less is a tick, an arrow or a letter that touches it. */
const SOLID = 0.62;
const BARE = 0.12;
const LEAST_SEAM = 0.55;
/** Seams nearly as strong as the best are cut with it, as in a grid. */
const AS_STRONG = 0.88;
/** Edges this close are the two sides of one rule or gutter. */
const RULE = 5;
const MOST_DEPTH = 7;
/** A halftone or a dense table could otherwise be cut without end. */
const MOST_CANDIDATES = 4000;

const isLarge = (box: Box) =>
  Math.min(width(box), height(box)) >= LEAST_THICKNESS && Math.max(width(box), height(box)) >= LEAST_LENGTH;

export function candidatesIn(tones: Grey): Candidate[] {
  const found = new Map<string, Candidate>();
  const explore = (region: Box, paper: number, depth: number): void => {
    if (depth > MOST_DEPTH || found.size > MOST_CANDIDATES || !isLarge(region)) return;
    const box = peel(tones, region, paper);
    if (!isLarge(box)) return;
    for (const rest of outside(box, region)) explore(rest, paper, depth + 2);
    if (found.has(box.join())) return;
    const seams = AXES.map((axis) => seamsAcross(tones, box, axis, paper));
    found.set(box.join(), { box, seams: seams.flatMap((all) => all.slice(0, 1)) });
    const [first, second] = seams.map((all) => all[0]?.strength ?? 0);
    for (const part of cut(box, seams[first > second ? 0 : 1])) explore(part, paper, depth + 1);
  };
  for (const paper of PAPERS) for (const { box } of blobsOf(tones, paper)) explore(box, paper, 0);
  return [...found.values()];
}

/** Moves the emptiest side inwards until all four are solid. */
function peel(tones: Grey, region: Box, paper: number): Box {
  const box: Box = [...region];
  const inkOn = (side: number) =>
    shareOf(lineAt(tones, box, (side % 2) as Axis, box[side] - (side >> 1)), (tone) => tone < paper);
  while (isLarge(box)) {
    const inks = [0, 1, 2, 3].map(inkOn);
    const least = Math.min(...inks);
    if (least >= SOLID) break;
    const side = inks.indexOf(least);
    do box[side] += side < 2 ? 1 : -1;
    while (isLarge(box) && inkOn(side) <= least + BARE && inkOn(side) < SOLID);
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

/** The share of a line along which the tone steps much more sharply than just before it or just after it. */
export function crispness(lines: Uint8Array[], at: number): number {
  const [a, b, c, d] = [lines[at - 3], lines[at - 1], lines[at + 1], lines[at + 3]];
  let count = 0;
  for (let i = 0; i < a.length; i++) {
    if (Math.abs(c[i] - b[i]) > 3 + 3 * Math.min(Math.abs(b[i] - a[i]), Math.abs(d[i] - c[i]))) count++;
  }
  return count / a.length;
}

/** Strongest first. */
function seamsAcross(tones: Grey, box: Box, axis: Axis, paper: number): Seam[] {
  const lines = Array.from({ length: box[axis + 2] - box[axis] }, (_, i) => lineAt(tones, box, axis, box[axis] + i));
  const runs: { from: number; to: number; strength: number }[] = [];
  for (let at = LEAST_THICKNESS - 1; at <= lines.length - LEAST_THICKNESS; at++) {
    const bare = shareOf(lines[at], (tone) => tone >= paper);
    const strength = Math.max(crispness(lines, at), bare > 1 - BARE ? bare : 0);
    if (strength < LEAST_SEAM) continue;
    const last = runs.at(-1);
    if (last && at - last.to <= RULE) Object.assign(last, { to: at, strength: Math.max(last.strength, strength) });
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
