/** Cuts a line out of a picture. training/text/strips.py does the same for training. */
import { blueOf, greenOf, redOf, type Colour } from '../../../core/colours.ts';
import { compose, type Matrix } from '../../../core/geometry.ts';
import { coloursOf, type Pixels } from '../../../core/pixels.ts';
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

type Weights = Record<'red' | 'green' | 'blue', number>;

const BRIGHTNESS = { red: 0.299, green: 0.587, blue: 0.114 };
const COLOURS = [
  { red: 1, green: 0, blue: 0 },
  { red: 0, green: 1, blue: 0 },
  { red: 0, green: 0, blue: 1 },
];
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
  const measured = (weights: Weights) => {
    const values = sample(pixels, weights, toPicture, width, height, samples);
    return { values, ...moments(values) };
  };
  const plain = measured(BRIGHTNESS);
  const rivals = plain.spread * COLOUR_ADVANTAGE < WIDEST_SPREAD ? COLOURS.map(measured) : [];
  const [{ values, mean, spread, skew }] = [plain, ...rivals]
    .map((channel, i) => ({ ...channel, merit: channel.spread / (i ? COLOUR_ADVANTAGE : 1) }))
    .sort((a, b) => b.merit - a.merit);
  // Ink is rarer than ground, so the longer tail is the ink.
  const gain = (skew > 0 ? 1 : -1) / Math.max(spread, LEAST_CONTRAST);
  for (let i = 0; i < values.length; i++) values[i] = (values[i] - mean) * gain;
  return { width, height, values, contrast: spread, toPicture };
}

const toneOf = (colour: Colour, { red, green, blue }: Weights): number =>
  red * redOf(colour) + green * greenOf(colour) + blue * blueOf(colour);

/** Each value is the mean of `samples` × `samples` bilinear samples. Beyond the picture lies ground. */
function sample(pixels: Pixels, weights: Weights, toPicture: Matrix, width: number, height: number, samples: number) {
  const [a, b, c, d, e, f] = toPicture;
  const { width: columns, height: rows } = pixels;
  const colours = coloursOf(pixels);
  const values = new Float32Array(width * height);
  const outside = new Set<number>();
  const [acrossX, acrossY] = [a / samples, b / samples];
  for (let row = 0; row < height * samples; row++) {
    const v = (row + 0.5) / samples;
    let exactX = c * v + e + acrossX / 2;
    let exactY = d * v + f + acrossY / 2;
    for (let at = (v | 0) * width, end = at + width; at < end; at++) {
      let total = 0;
      for (let k = 0; k < samples; k++, exactX += acrossX, exactY += acrossY) {
        let x = exactX - 0.5;
        let y = exactY - 0.5;
        if (x < 0 || y < 0 || x > columns - 1 || y > rows - 1) {
          if (exactX < 0 || exactY < 0 || exactX > columns || exactY > rows) outside.add(at);
          x = Math.min(Math.max(x, 0), columns - 1);
          y = Math.min(Math.max(y, 0), rows - 1);
        }
        const right = x - (x | 0);
        const down = y - (y | 0);
        const above = (y | 0) * columns + (x | 0);
        const below = down ? above + columns : above;
        const next = right ? 1 : 0;
        const first = colours[above];
        if (first === colours[above + next] && first === colours[below] && first === colours[below + next]) {
          total += toneOf(first, weights);
        } else {
          total += (1 - down) * ((1 - right) * toneOf(first, weights) + right * toneOf(colours[above + next], weights));
          total +=
            down * ((1 - right) * toneOf(colours[below], weights) + right * toneOf(colours[below + next], weights));
        }
      }
      values[at] += total / (samples * samples);
    }
  }
  if (outside.size > 0 && outside.size < values.length) {
    const ground = median(values.filter((_, at) => !outside.has(at)));
    for (const at of outside) values[at] = ground;
  }
  return values;
}
