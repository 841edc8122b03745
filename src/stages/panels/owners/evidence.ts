/** What the network is told about a part and a panel that may own it. Lengths are in the ink map's pixels. */
import { sum } from '../../../core/collections.ts';
import {
  area,
  centre,
  containsPoint,
  gapBetween,
  height,
  overlapX,
  overlapY,
  sharedArea,
  shareInside,
  union,
  width,
  type Box,
} from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { InkMap } from '../ink/ink-map.ts';
import { clustersOf } from './clusters.ts';
import type { Claimant, Part } from './parts.ts';

/** The panels that are weighed for each part: its owner and the nearest others. */
export const CANDIDATES = 5;
export const FEATURES = 72;
const REACHES = [3, 8, 16];
/** How far letters may be out of line. */
const IN_LINE = 14;
/** A part of this area or more is artwork. */
const ARTWORK = 500;
const FAR = 300;
/** In choosing candidates, a panel with another's letter in the way counts as this much farther off. */
const DETOUR = 30;

export interface Evidence {
  /** For each part, the panels weighed. */
  candidates: number[][];
  /** For each part and candidate, a row of features. The first is 1, and the rows to spare are all 0. */
  features: Float32Array;
}

/** Tells small lengths apart finely, and large ones roughly. */
const scaled = (length: number): number => Math.asinh(length / 6) / 3;

export function evidenceOf(map: InkMap, parts: Part[], claimants: Claimant[]): Evidence {
  const marks = claimants.flatMap(({ mark }) => (mark ? [mark] : []));
  const clusters = REACHES.map((reach) => clustersOf(parts, reach));
  const inks = parts.map(({ box }) => map.density('ink', 0, box));
  const panels = claimants.map(({ region, mark }, owner) => ({
    region,
    mark,
    corner: mark ?? ([region[0], region[1], region[0], region[1]] as Box),
    own: parts.flatMap((part, i) => (part.owner === owner ? [i] : [])),
  }));
  const placeOf = ({ region, corner }: (typeof panels)[number], axis: number) =>
    (corner[axis] - region[axis]) / (region[axis + 2] - region[axis] || 1);
  const usualPlace = [0, 1].map((axis) => median(panels.map((panel) => placeOf(panel, axis))));

  const boxesOf = (indices: number[]) => indices.map((i) => parts[i].box);
  /** What a panel has without one of the parts. */
  function restOf(panel: (typeof panels)[number], without = -1) {
    const fellows = panel.own.filter((other) => other !== without);
    const box = union([panel.corner, ...boxesOf(fellows)]);
    return { fellows, box, area: sum(boxesOf(fellows), area), covered: covered(panel, box) };
  }
  const covered = (panel: (typeof panels)[number], room: Box) =>
    sum(panels, (it) => (it === panel ? 0 : sharedArea(room, it.region)));
  const wholes = panels.map((panel) => restOf(panel));

  const features = new Float32Array(parts.length * CANDIDATES * FEATURES);
  let next = 0;
  const put = (...values: number[]) => {
    for (let i = 0; i < values.length; i++) features[next++] = values[i];
  };
  const candidates = parts.map(({ box, owner }, i) => {
    const distances = panels.map(({ region, corner }, p) =>
      p === owner ? -1 : gapBetween(region, box) + DETOUR * blockers(corner, box, marks)[0],
    );
    const nearest = [...panels.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, CANDIDATES);
    next = i * CANDIDATES * FEATURES;
    for (const p of nearest) {
      const panel = panels[p];
      const { region, mark, corner } = panel;
      const rest = p === owner ? restOf(panel, i) : wholes[p];
      const joined = union([rest.box, box]);
      put(1, Number(p === owner), Number(owner < 0), Number(Boolean(mark)), inks[i]);
      put(usualPlace[0], usualPlace[1], placeOf(panel, 0), placeOf(panel, 1));
      put(...[width(box), height(box), width(region), height(region), gapBetween(region, box)].map(scaled));
      put(shareInside(box, region), area(box) / (area(box) + rest.area));
      put(1 - area(rest.box) / area(joined), Math.min(1, (covered(panel, joined) - rest.covered) / area(joined)));
      put(...box.map((edge, side) => scaled(edge - corner[side % 2])));
      put(...blockers(corner, box, marks));
      for (const level of clusters) {
        const cluster = level[i];
        const others = cluster.area - area(box);
        const held = (cluster.areas.get(p) ?? 0) - (p === owner ? area(box) : 0);
        const hasLetter = marks.some((it) => it !== corner && containsPoint(cluster.box, centre(it)));
        put(others && held / others, area(box) / cluster.area);
        put(
          scaled(cluster.box[0] - corner[0]),
          scaled(cluster.box[1] - corner[1]),
          scaled(gapBetween(cluster.box, corner)),
        );
        put(Number(hasLetter), blockers(corner, cluster.box, marks)[0]);
      }
      put(...besideFellows(i, rest.fellows, parts, inks));
    }
    return nearest;
  });
  return { candidates, features };
}

/** Whether another letter stands between `letter` and the middle of `box`: anywhere, in its row, and in its column. */
function blockers(letter: Box, box: Box, marks: Box[]): number[] {
  const middle = centre(box);
  const isBetween = (mark: Box, axis: number) => mark[axis] > letter[axis] - IN_LINE && mark[axis] < middle[axis];
  const found = [0, 0, 0];
  for (const mark of marks) {
    if (mark === letter || !isBetween(mark, 0) || !isBetween(mark, 1)) continue;
    found[0] = 1;
    if (mark[1] < letter[1] + IN_LINE) found[1] = 1;
    if (mark[0] < letter[0] + IN_LINE) found[2] = 1;
  }
  return found;
}

/** How near the panel's other parts are, and how like this one its nearest artwork is on each side. */
function besideFellows(index: number, fellows: number[], parts: Part[], inks: number[]): number[] {
  const { box } = parts[index];
  // Anything, artwork, and artwork to the left, above, to the right and below.
  const gaps = [FAR, FAR, FAR, FAR, FAR, FAR];
  const nearest = [-1, -1, -1, -1, -1, -1];
  const offer = (kind: number, fellow: number, gap: number) => {
    if (gap >= gaps[kind]) return;
    gaps[kind] = gap;
    nearest[kind] = fellow;
  };
  for (const fellow of fellows) {
    const other = parts[fellow].box;
    const gap = gapBetween(box, other);
    offer(0, fellow, gap);
    if (area(other) < ARTWORK) continue;
    offer(1, fellow, gap);
    const axis = Number(overlapY(box, other) < overlapX(box, other));
    if ((axis ? overlapX : overlapY)(box, other) > 0)
      offer(2 + axis + 2 * Number(other[axis] > box[axis]), fellow, gap);
  }
  const row = gaps.map(scaled);
  nearest.slice(2).forEach((fellow, side) => {
    if (fellow < 0) return row.push(0, 0, 0, 0, 0);
    const other = parts[fellow].box;
    const across = 1 - (side % 2);
    row.push(1, scaled(other[across] - box[across]), scaled(other[across + 2] - box[across + 2]));
    return row.push(Math.abs(inks[fellow] - inks[index]), Math.log(area(other) / area(box)) / 5);
  });
  return row;
}
