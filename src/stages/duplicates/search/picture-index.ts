/** Finds the few pictures that a picture may share a region with. It holds only codes: about 4 kB for a large picture. */
import { sum } from '../../../core/collections.ts';
import { VIEWS, type View } from '../fingerprint/patches.ts';
import { CodeTable, MAX_DISTANCE, Nearest, newDoubts } from './code-table.ts';
import { flippedBits, POSES, type Probe } from './codes.ts';

/** A patch of the picture that was looked up resembles, in `pose`, a patch of another. */
export interface Hit {
  patch: number;
  view: View;
  other: number;
  pose: number;
  /** By how much the resemblance stands out. */
  weight: number;
}

export interface Candidate<Key> {
  key: Key;
  hits: Hit[];
}

/** Hits that agree must weigh this much to be followed. Chance alone often gives as much, and a copy far more. */
export const MIN_SUPPORT = 28;

/** An entry is a picture's number followed by this many bits for the patch. */
const PATCH_BITS = 9;
const PATCH_MASK = (1 << PATCH_BITS) - 1;
const NEIGHBOURS = 5;

export class PictureIndex<Key> {
  private readonly tables = VIEWS.map(() => new CodeTable());
  private readonly keys: Key[] = [];

  add(key: Key, codes: Int32Array): void {
    const first = (this.keys.push(key) - 1) << PATCH_BITS;
    for (let i = 0; i < codes.length; i += 3) this.tables[codes[i]].add(codes[i + 1], codes[i + 2], first + i / 3);
  }

  /** The pictures that any patch resembles, likeliest first. `admits` is asked about each pair of patches. */
  lookUp(probes: Probe[], admits: (key: Key, patch: number, other: number) => boolean): Candidate<Key>[] {
    const hits = new Map<number, Hit[]>();
    const [doubts, nearest] = [newDoubts(), new Nearest(NEIGHBOURS + 1)];
    for (let i = 0; i < probes.length;) {
      const { patch, view } = probes[i];
      const table = this.tables[VIEWS.indexOf(view)];
      const admitsEntry = (entry: number) => admits(this.keys[entry >> PATCH_BITS], patch, entry & PATCH_MASK);
      nearest.clear();
      for (; i < probes.length && probes[i].patch === patch; i++) {
        const { low, high, margins, pose: transposition } = probes[i];
        table.doubts(margins, doubts);
        for (const pose of POSES[view]) {
          if ((pose & 4) !== transposition) continue;
          const flipped = flippedBits(view, pose);
          table.search(low ^ flipped[0], high ^ flipped[1], doubts, pose, nearest, admitsEntry);
        }
      }
      const { distances, entries, poses } = nearest;
      for (let k = 0; k < NEIGHBOURS && distances[k] <= MAX_DISTANCE; k++) {
        const picture = entries[k] >> PATCH_BITS;
        const weight = (distances[NEIGHBOURS] - distances[k] + 0.5) ** 2;
        if (!hits.has(picture)) hits.set(picture, []);
        hits.get(picture)!.push({ patch, view, other: entries[k] & PATCH_MASK, pose: poses[k], weight });
      }
    }
    return [...hits]
      .filter(([, own]) => sum(own, ({ weight }) => weight) >= MIN_SUPPORT)
      .map(([picture, hits]) => ({ key: this.keys[picture], hits, promise: promiseOf(hits) }))
      .sort((a, b) => b.promise - a.promise);
  }
}

/** The hits of a true copy agree on the pose. Squares keep a few strong hits ahead of many that are due to chance. */
function promiseOf(hits: Hit[]): number {
  const byPose = new Float32Array(10);
  for (const { view, pose, weight } of hits) byPose[view === 'turned' ? 8 + pose / 2 : pose] += weight ** 2;
  return Math.max(...byPose.subarray(0, 8)) + Math.max(byPose[8], byPose[9]);
}
