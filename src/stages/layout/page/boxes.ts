/** Box arithmetic that page layout needs beyond core/geometry. */
import { compose, gapBetween, invert, mapBox, TURNS, union, type Box } from '../../../core/geometry.ts';
import type { Placement } from '../../../record/schema.ts';

export type Rotation = Placement['rotation'];
export const ROTATIONS: Rotation[] = [0, 90, 180, 270];

/** Takes a box from the page turned by `from` to the page turned by `to`. */
export function turnBox(box: Box, from: Rotation, to: Rotation): Box {
  return from === to ? box : mapBox(compose(TURNS[to], invert(TURNS[from])), box);
}

export const scaleBox = (box: Box, scale: number): Box => [
  box[0] * scale,
  box[1] * scale,
  box[2] * scale,
  box[3] * scale,
];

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
