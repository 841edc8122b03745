/** What the network is told about a part and a panel that may own it. Lengths are in the ink map's pixels. */
import { sum } from '../../../core/collections.ts';
import {
  area,
  centre,
  containsPoint,
  gapBetween,
  height,
  intersection,
  overlapX,
  overlapY,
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

  const features = new Float32Array(parts.length * CANDIDATES * FEATURES);
  const candidates = parts.map(({ box, owner }, i) => {
    const distance = (p: number) =>
      p === owner ? -1 : gapBetween(panels[p].region, box) + DETOUR * blockers(panels[p].corner, box, marks)[0];
    const nearest = [...panels.keys()].sort((a, b) => distance(a) - distance(b)).slice(0, CANDIDATES);
    nearest.forEach((p, slot) => {
      const panel = panels[p];
      const { region, mark, corner } = panel;
      const fellows = panel.own.filter((other) => other !== i);
      const rest = union([corner, ...fellows.map((other) => parts[other].box)]);
      const joined = union([rest, box]);
      const covered = (room: Box) => sum(panels, (it) => (it === panel ? 0 : area(intersection(room, it.region))));
      const row = [
        ...[1, Number(p === owner), Number(owner < 0), Number(Boolean(mark)), inks[i]],
        ...[...usualPlace, placeOf(panel, 0), placeOf(panel, 1)],
        ...[width(box), height(box), width(region), height(region), gapBetween(region, box)].map(scaled),
        ...[shareInside(box, region), area(box) / (area(box) + sum(fellows, (other) => area(parts[other].box)))],
        ...[1 - area(rest) / area(joined), Math.min(1, (covered(joined) - covered(rest)) / area(joined))],
        ...fromLetter(corner, box, marks),
        ...clusters.flatMap((level) => {
          const cluster = level[i];
          const others = cluster.area - area(box);
          const held = (cluster.areas.get(p) ?? 0) - (p === owner ? area(box) : 0);
          const offsets = [cluster.box[0] - corner[0], cluster.box[1] - corner[1], gapBetween(cluster.box, corner)];
          const letters = marks.filter((it) => it !== corner && containsPoint(cluster.box, centre(it))).length;
          const [blocked] = blockers(corner, cluster.box, marks);
          return [
            others && held / others,
            area(box) / cluster.area,
            ...offsets.map(scaled),
            Math.sign(letters),
            blocked,
          ];
        }),
        ...besideFellows(i, fellows, parts, inks),
      ];
      features.set(row, (i * CANDIDATES + slot) * FEATURES);
    });
    return nearest;
  });
  return { candidates, features };
}

function fromLetter(letter: Box, box: Box, marks: Box[]): number[] {
  return [...box.map((edge, side) => scaled(edge - letter[side % 2])), ...blockers(letter, box, marks)];
}

/** Whether another letter stands between `letter` and the middle of `box`: anywhere, in its row, and in its column. */
function blockers(letter: Box, box: Box, marks: Box[]): number[] {
  const middle = centre(box);
  const found = [0, 0, 0];
  for (const mark of marks) {
    const isBetween = (axis: number) => mark[axis] > letter[axis] - IN_LINE && mark[axis] < middle[axis];
    if (mark === letter || !isBetween(0) || !isBetween(1)) continue;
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
  const nearest = Array.from({ length: 6 }, () => ({ gap: FAR, fellow: -1 }));
  for (const fellow of fellows) {
    const other = parts[fellow].box;
    const [x, y] = [overlapX(box, other), overlapY(box, other)];
    const gap = Math.max(0, -x, -y);
    const axis = Number(y < x);
    const kinds = area(other) < ARTWORK ? [0] : [0, 1];
    if (kinds.length > 1 && Math.max(x, y) > 0) kinds.push(2 + axis + 2 * Number(other[axis] > box[axis]));
    for (const kind of kinds) if (gap < nearest[kind].gap) nearest[kind] = { gap, fellow };
  }
  const likenesses = nearest.slice(2).flatMap(({ fellow }, side) => {
    if (fellow < 0) return [0, 0, 0, 0, 0];
    const [other, across] = [parts[fellow].box, 1 - (side % 2)];
    const offsets = [other[across] - box[across], other[across + 2] - box[across + 2]];
    return [1, ...offsets.map(scaled), Math.abs(inks[fellow] - inks[index]), Math.log(area(other) / area(box)) / 5];
  });
  return [...nearest.map(({ gap }) => scaled(gap)), ...likenesses];
}
