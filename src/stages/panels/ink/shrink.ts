import { colourFrom, WHITE } from '../../../core/colours.ts';
import { coloursOf, type Pixels } from '../../../core/pixels.ts';

/** Along each side of a block. Lines are thicker in a larger picture, so none falls between the samples. */
const MOST_SAMPLES = 3.5;

/**
 * Averages blocks of whole pixels. Unlike `resample` it shares no pixel between two blocks, which keeps
 * gutters and seams sharp.
 */
export function shrink(source: Pixels, width: number, height: number): Pixels {
  const step = Math.ceil(Math.max(source.width / width, source.height / height) / MOST_SAMPLES);
  const [columns, rows] = [samplesAlong(source.width, width, step), samplesAlong(source.height, height, step)];
  const small = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  const [from, to] = [coloursOf(source), coloursOf(small).fill(WHITE)];
  // For each block of a row, its ink: red and blue in the two halves of one number, and then green.
  const inks = new Int32Array(2 * width);
  for (let y = 0, next = 0; y < height; y++) {
    for (const end = next + rows.counts[y]; next < end; next++)
      addRow(inks, from, rows.places[next] * source.width, columns);
    takeMeans(inks, columns.counts, rows.counts[y], to, y * width);
  }
  return small;
}

interface Samples {
  places: number[];
  /** Which each lies in. */
  blocks: number[];
  /** How many each block has. */
  counts: number[];
}

function samplesAlong(length: number, count: number, step: number): Samples {
  const samples: Samples = { places: [], blocks: [], counts: [] };
  for (let block = 0; block < count; block++) {
    const start = Math.floor((block * length) / count);
    const end = Math.floor(((block + 1) * length) / count);
    samples.counts.push(Math.ceil((end - start) / step));
    for (let place = start; place < end; place += step) {
      samples.places.push(place);
      samples.blocks.push(block);
    }
  }
  return samples;
}

function addRow(inks: Int32Array, from: Int32Array, start: number, { places, blocks }: Samples): void {
  for (let i = 0; i < places.length; i++) {
    const ink = ~from[start + places[i]];
    if (ink === 0) continue;
    inks[2 * blocks[i]] += ink & 0xff00ff;
    inks[2 * blocks[i] + 1] += (ink >> 8) & 0xff;
  }
}

/** Leaves `inks` empty. */
function takeMeans(inks: Int32Array, counts: number[], rows: number, to: Int32Array, start: number): void {
  for (let x = 0; x < counts.length; x++) {
    const redAndBlue = inks[2 * x];
    const green = inks[2 * x + 1];
    if ((redAndBlue | green) === 0) continue;
    const white = 255 * rows * counts[x];
    const share = 1.0001 / (rows * counts[x]);
    to[start + x] = colourFrom(
      (white - (redAndBlue & 0xffff)) * share,
      (white - green) * share,
      (white - (redAndBlue >> 16)) * share,
    );
  }
  inks.fill(0);
}
