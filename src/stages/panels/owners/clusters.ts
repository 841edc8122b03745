import { area, gapBetween, union, type Box } from '../../../core/geometry.ts';
import type { Part } from './parts.ts';

export interface Cluster {
  box: Box;
  /** The area of its parts, by their owners. */
  areas: Map<number, number>;
  area: number;
}

/** For each part, all that it reaches across gaps of at most `reach`. */
export function clustersOf(parts: Part[], reach: number): Cluster[] {
  const clusters = new Array<Cluster>(parts.length);
  parts.forEach((seed, first) => {
    if (clusters[first]) return;
    const cluster: Cluster = (clusters[first] = { box: seed.box, areas: new Map(), area: 0 });
    const members = [seed];
    for (const { box, owner } of members) {
      cluster.box = union([cluster.box, box]);
      cluster.area += area(box);
      cluster.areas.set(owner, (cluster.areas.get(owner) ?? 0) + area(box));
      for (let i = first + 1; i < parts.length; i++) {
        if (clusters[i] || gapBetween(box, parts[i].box) > reach) continue;
        clusters[i] = cluster;
        members.push(parts[i]);
      }
    }
  });
  return clusters;
}
