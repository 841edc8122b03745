/** Cuts a line out of a picture. training/text/strips.py does the same for training. */
import { compose, type Matrix } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { type Band, frameOf } from '../band.ts';
import { median, moments } from '../../../core/statistics.ts';

/** A level line, standardised, with its ink positive. */
export interface LineImage {
  width: number;
  height: number;
  values: Float32Array;
  /** The standard deviation before standardising, in grey levels. */
  contrast: number;
  toPicture: Matrix;
}

/** In the line image's pixels. */
export interface Layout {
  height: number;
  inkHeight: number;
  endMargin: number;
}

export interface Cut extends Band {
  /** How much wider than their true shape the letters are drawn. */
  stretch?: number;
}

const WIDTH_STEP = 4;
const LEAST_CONTRAST = 4;
/** Brightness is the sharpest channel of a JPEG, so a colour is used only when it shows this many times more. */
const COLOUR_ADVANTAGE = 4;
const WIDEST_SPREAD = 128;
const MOST_SAMPLES_ACROSS = 4;

export function cutLine(pixels: Pixels, band: Cut, { height, inkHeight, endMargin }: Layout): LineImage {
  const step = band.height / inkHeight;
  const stride = step / (band.stretch ?? 1);
  const width = WIDTH_STEP * Math.ceil((band.length / stride + 2 * endMargin) / WIDTH_STEP);
  const toPicture = compose(frameOf(band), [stride, 0, 0, step, (-width * stride) / 2, (-height * step) / 2]);
  const samples = Math.min(Math.max(Math.round(step), 1), MOST_SAMPLES_ACROSS);
  const colours = sample(pixels, toPicture, width, height, samples);
  const [red, green, blue] = colours;
  const brightness = new Float32Array(red.length);
  for (let i = 0; i < red.length; i++) brightness[i] = 0.299 * red[i] + 0.587 * green[i] + 0.114 * blue[i];

  const measured = (values: Float32Array) => ({ values, ...moments(values) });
  const plain = measured(brightness);
  const rivals = plain.spread * COLOUR_ADVANTAGE < WIDEST_SPREAD ? colours.map(measured) : [];
  const [{ values, mean, spread, skew }] = [plain, ...rivals]
    .map((channel, i) => ({ ...channel, merit: channel.spread / (i ? COLOUR_ADVANTAGE : 1) }))
    .sort((a, b) => b.merit - a.merit);
  // Ink is rarer than ground, so the longer tail is the ink.
  const gain = (skew > 0 ? 1 : -1) / Math.max(spread, LEAST_CONTRAST);
  for (let i = 0; i < values.length; i++) values[i] = (values[i] - mean) * gain;
  return { width, height, values, contrast: spread, toPicture };
}

/** Red, green and blue, each the mean of `samples` × `samples` bilinear samples. Beyond the picture lies ground. */
function sample(pixels: Pixels, [a, b, c, d, e, f]: Matrix, width: number, height: number, samples: number) {
  const { data, width: columns, height: rows } = pixels;
  const colours = [0, 1, 2].map(() => new Float32Array(width * height));
  const [red, green, blue] = colours;
  const outside = new Set<number>();
  const share = 1 / samples ** 2;
  for (let row = 0; row < height * samples; row++) {
    const v = (row + 0.5) / samples;
    for (let column = 0; column < width * samples; column++) {
      const u = (column + 0.5) / samples;
      const at = (v | 0) * width + (u | 0);
      let x = a * u + c * v + e;
      let y = b * u + d * v + f;
      if (x < 0 || y < 0 || x > columns || y > rows) outside.add(at);
      x = Math.min(Math.max(x - 0.5, 0), columns - 1);
      y = Math.min(Math.max(y - 0.5, 0), rows - 1);
      const right = x - (x | 0);
      const down = y - (y | 0);
      const p00 = ((y | 0) * columns + (x | 0)) * 4;
      const p01 = right ? p00 + 4 : p00;
      const p10 = down ? p00 + 4 * columns : p00;
      const p11 = p10 + p01 - p00;
      const w11 = right * down * share;
      const w01 = right * share - w11;
      const w10 = down * share - w11;
      const w00 = share - w01 - w10 - w11;
      red[at] += w00 * data[p00] + w01 * data[p01] + w10 * data[p10] + w11 * data[p11];
      green[at] += w00 * data[p00 + 1] + w01 * data[p01 + 1] + w10 * data[p10 + 1] + w11 * data[p11 + 1];
      blue[at] += w00 * data[p00 + 2] + w01 * data[p01 + 2] + w10 * data[p10 + 2] + w11 * data[p11 + 2];
    }
  }
  for (const colour of outside.size > 0 && outside.size < red.length ? colours : []) {
    const ground = median(colour.filter((_, at) => !outside.has(at)));
    for (const at of outside) colour[at] = ground;
  }
  return colours;
}
