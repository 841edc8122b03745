import type { Box } from './geometry.ts';
import type { Grey } from './pixels.ts';

/** A connected patch of ink, in pixels. */
export interface InkBlob {
  box: Box;
  /** Its stretches of ink, as triples of row, first column and the column after the last. */
  runs: number[];
}

/** The brightness of bare paper: the commonest in the brighter half of the range. */
export function paperOf({ data }: Grey): number {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i += 7) counts[data[i]]++;
  return counts.lastIndexOf(Math.max(...counts.subarray(128)));
}

/** The patches darker than `threshold`. Pixels that meet at a corner are connected. */
export function blobsOf({ width, height, data }: Grey, threshold: number): InkBlob[] {
  const runs: number[] = [];
  const parents: number[] = [];
  const rootOf = (run: number): number => {
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };
  for (let y = 0, above = 0; y < height; y++) {
    const [row, first] = [y * width, parents.length];
    for (let x = 0; x < width; x++) {
      if (data[row + x] >= threshold) continue;
      const [start, run] = [x, parents.length];
      while (x < width && data[row + x] < threshold) x++;
      runs.push(y, start, x);
      parents.push(run);
      while (above < first && runs[3 * above + 2] < start) above++;
      for (let other = above; other < first && runs[3 * other + 1] <= x; other++) parents[rootOf(run)] = rootOf(other);
    }
    above = first;
  }

  const blobs = new Map<number, InkBlob>();
  for (let run = 0; run < parents.length; run++) {
    const [y, start, end, root] = [runs[3 * run], runs[3 * run + 1], runs[3 * run + 2], rootOf(run)];
    let blob = blobs.get(root);
    if (!blob) blobs.set(root, (blob = { box: [start, y, end, y], runs: [] }));
    blob.box[0] = Math.min(blob.box[0], start);
    blob.box[2] = Math.max(blob.box[2], end);
    blob.box[3] = y + 1;
    blob.runs.push(y, start, end);
  }
  return [...blobs.values()];
}
