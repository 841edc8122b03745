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
export function blobsOf(grey: Grey, threshold: number): InkBlob[] {
  const { boxes, runs, count } = label(grey, threshold);
  const blobs = boxes.map((box): InkBlob => ({ box, runs: [] }));
  for (let run = 0; run < count; run += RUN)
    blobs[runs[run + LINK]].runs.push(runs[run], runs[run + START], runs[run + END]);
  return blobs;
}

/** The boxes of `blobsOf`, for less. */
export const blobBoxesOf = (grey: Grey, threshold: number): Box[] => label(grey, threshold).boxes;

/** A run is four numbers: its row, start and end, and a link to an earlier run of its blob, or to itself. */
const [START, END, LINK, RUN] = [1, 2, 3, 4];

/** Afterwards each run's link is the index of its blob. */
function label(grey: Grey, threshold: number) {
  const { runs, count } = linkedRuns(grey, threshold);
  const boxes: Box[] = [];
  for (let run = 0; run < count; run += RUN) {
    const link = runs[run + LINK];
    const blob = link === run ? boxes.push([runs[run + START], runs[run], 0, 0]) - 1 : runs[link + LINK];
    runs[run + LINK] = blob;
    const box = boxes[blob];
    box[0] = Math.min(box[0], runs[run + START]);
    box[2] = Math.max(box[2], runs[run + END]);
    box[3] = runs[run] + 1;
  }
  return { boxes, runs, count };
}

function linkedRuns({ width, height, data }: Grey, threshold: number) {
  const view = new DataView(data.buffer, data.byteOffset);
  let runs = new Int32Array(0);
  let count = 0;
  for (let y = 0, above = 0; y < height; y++) {
    if (runs.length < count + RUN * width) {
      const full = runs;
      (runs = new Int32Array(2 * (count + RUN * width))).set(full);
    }
    const first = count;
    count = addRuns(runs, count, view, y, width, threshold);
    for (let run = first; run < count; run += RUN) {
      while (above < first && runs[above + END] < runs[run + START]) above += RUN;
      for (let other = above; other < first && runs[other + START] <= runs[run + END]; other += RUN)
        join(runs, run, other);
    }
    above = first;
  }
  return { runs, count };
}

function addRuns(runs: Int32Array, count: number, view: DataView, y: number, width: number, threshold: number): number {
  const row = y * width;
  for (let at = row, end = row + width; at < end; at++) {
    // Four white pixels at a time.
    while (at + 4 < end && view.getInt32(at, true) === -1) at += 4;
    if (view.getUint8(at) >= threshold) continue;
    runs[count] = y;
    runs[count + START] = at - row;
    while (at < end && view.getUint8(at) < threshold) at++;
    runs[count + END] = at - row;
    runs[count + LINK] = count;
    count += RUN;
  }
  return count;
}

function join(runs: Int32Array, a: number, b: number): void {
  const one = rootOf(runs, a);
  const other = rootOf(runs, b);
  runs[Math.max(one, other) + LINK] = Math.min(one, other);
}

function rootOf(runs: Int32Array, run: number): number {
  while (runs[run + LINK] !== run) run = runs[run + LINK] = runs[runs[run + LINK] + LINK];
  return run;
}
