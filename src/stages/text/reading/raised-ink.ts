/** Finds the ink of a word that stands above its baseline, and parts it from the rest. */
import { blobsOf, type InkBlob } from '../../../core/blobs.ts';
import { centre, height, overlapX, union, width, type Box } from '../../../core/geometry.ts';
import { quantile } from '../../../core/statistics.ts';
import type { LineImage } from './line-image.ts';

export interface RaisedInk {
  /** In the line image's pixels. Null where a minus is all there is. */
  box: Box | null;
  minus: Box | null;
}

/** Shares of the way from the ground to the ink. Blurred characters come apart only at the higher one. */
const LEVELS = [0.5, 0.72];
/** The columns at either end, which hold the neighbours' ink. */
const STRAY = 2;
// In heights of the type on the baseline.
const LEAST_LIFT = 0.22;
const LEAST_HEIGHT = 0.33;
const LEAST_MINUS_LIFT = 0.75;
const WIDEST_GAP = 0.55;

/** The last run of raised characters in a word's image. Where the word `descends`, its baseline lies higher. */
export function raisedInk({ values, width: columns, height: rows }: LineImage, descends: boolean): RaisedInk | null {
  const [ground, ink] = [quantile(values, 0.4), quantile(values, 0.97)];
  const paper = new Uint8ClampedArray(values.length);
  for (let i = 0; i < values.length; i++) {
    const x = i % columns;
    paper[i] = x < STRAY || x >= columns - STRAY ? 255 : (255 * (ink - values[i])) / (ink - ground);
  }
  const grey = { width: columns, height: rows, data: new Uint8Array(paper.buffer) };
  for (const level of LEVELS) {
    const found = raisedAmong(blobsOf(grey, 255 * (1 - level)), rows, descends, level === LEVELS[0]);
    if (found) return found;
  }
  return null;
}

function raisedAmong(blobs: InkBlob[], rows: number, descends: boolean, areWhole: boolean): RaisedInk | null {
  // What is cut off by the top or the bottom belongs to another line.
  const boxes = blobs.map(({ box }) => box).filter((box) => box[3] > 4 && box[1] < rows - 5);
  const tall = boxes.filter((box) => height(box) >= 0.3 * rows && box[3] > (descends ? 0.62 : 0.7) * rows);
  if (tall.length === 0) return null;
  const baseline = quantile(
    tall.map((box) => box[3]),
    descends ? 0 : 0.3,
  );
  const top = quantile(
    tall.map((box) => box[1]),
    0.3,
  );
  const size = baseline - top;
  const low = boxes.filter((box) => box[3] > baseline - LEAST_LIFT * size);
  // The dot of an "i", or a broken stroke, lies over ink that reaches the baseline.
  const lifted = boxes.filter(
    (box) => !low.includes(box) && low.every((other) => overlapX(box, other) < 0.5 * width(box)),
  );
  const isFlat = (box: Box) => width(box) >= 1.6 * height(box) && height(box) < 0.25 * size;
  const run: Box[] = [];
  for (const box of lifted.filter((it) => !isFlat(it)).sort((a, b) => b[2] - a[2])) {
    if (run.length === 0 ? height(box) >= LEAST_HEIGHT * size : union(run)[0] - box[2] < WIDEST_GAP * size)
      run.push(box);
  }
  const box = run.length > 0 ? union(run) : null;
  // Type that has come apart at a high level is told from an exponent by not rising above its neighbours.
  if (box && box[1] > top + (areWhole ? 0.1 * size : -0.05 * size)) return null;
  const isMinus = (it: Box) =>
    isFlat(it) &&
    (box
      ? it[2] <= box[0] + 1 && box[0] - it[2] < WIDEST_GAP * size && it[3] < box[3]
      : centre(it)[1] < baseline - LEAST_MINUS_LIFT * size);
  const minus = lifted.find(isMinus) ?? null;
  return box || (minus && areWhole) ? { box, minus } : null;
}
