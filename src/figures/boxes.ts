/** Box arithmetic that page layout needs beyond core/geometry. */
import { compose, invert, mapBox, TURNS, union, type Box } from '../core/geometry';
import type { Placement } from '../core/record';

export type Rotation = Placement['rotation'];
export const ROTATIONS: Rotation[] = [0, 90, 180, 270];

/** Takes a box from the page turned by `from` to the page turned by `to`. */
export function turnBox(box: Box, from: Rotation, to: Rotation): Box {
  return from === to ? box : mapBox(compose(TURNS[to], invert(TURNS[from])), box);
}

export const scaleBox = (box: Box, scale: number): Box => box.map((edge) => edge * scale) as Box;

/** The length that two boxes share along x, negative by their distance when they are apart. */
export const overlapX = (a: Box, b: Box): number => Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
export const overlapY = (a: Box, b: Box): number => Math.min(a[3], b[3]) - Math.max(a[1], b[1]);

/** The width of the white between two boxes; zero when they touch. */
export const gapBetween = (a: Box, b: Box): number => Math.max(0, -overlapX(a, b), -overlapY(a, b));

/** Whether the boxes run into each other by more than `depth` both ways. */
export const collide = (a: Box, b: Box, depth = 0): boolean => overlapX(a, b) > depth && overlapY(a, b) > depth;

export const hullOf = (items: readonly { box: Box }[]): Box => union(items.map(({ box }) => box));

export interface Cluster<T> {
  box: Box;
  members: T[];
}

/** Merges items until the bounds of no two clusters are within `gap` of each other. */
export function cluster<T extends { box: Box }>(items: readonly T[], gap: number): Cluster<T>[] {
  const done: Cluster<T>[] = [];
  let open: Cluster<T>[] = [];
  // A sweep down the page, so that each item meets only the clusters level with it.
  for (const item of [...items].sort((a, b) => a.box[1] - b.box[1])) {
    let merged: Cluster<T> = { box: item.box, members: [item] };
    const kept: Cluster<T>[] = [];
    for (const other of open) {
      if (other.box[3] + gap < item.box[1]) done.push(other);
      else if (gapBetween(other.box, merged.box) <= gap) merged = join(other, merged);
      else kept.push(other);
    }
    kept.push(merged);
    open = kept;
  }
  const clusters = [...done, ...open];
  if (clusters.length === items.length) return clusters;
  return cluster(clusters, gap).map(({ box, members }) => ({ box, members: members.flatMap((part) => part.members) }));
}

function join<T>(a: Cluster<T>, b: Cluster<T>): Cluster<T> {
  const [large, small] = a.members.length >= b.members.length ? [a, b] : [b, a];
  for (const member of small.members) large.members.push(member);
  return { box: union([a.box, b.box]), members: large.members };
}
