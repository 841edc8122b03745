/** Turns samples as a file stores them into what a picture viewer shows. */
import type { Pixels } from '../../../core/pixels.ts';
import { fullRange, shownRange, type Samples } from './levels.ts';

export interface Raster extends Samples {
  width: number;
  height: number;
  colours: keyof typeof CHANNELS;
  /** What the sample after the colours holds. Any further ones are ignored. */
  alpha: 'none' | 'straight' | 'premultiplied';
  /** All the reds, then the greens, then the blues, in levels of 255. */
  palette?: ArrayLike<number>;
}

export const CHANNELS = { grey: 1, negative: 1, palette: 1, rgb: 3, ycbcr: 3, cmyk: 4 };

/** The share of red, green and blue light that cyan, magenta and yellow take as they print on white paper. */
const [CYAN, MAGENTA, YELLOW] = [
  [0, 174, 239],
  [236, 0, 140],
  [255, 242, 0],
].map((ink) => ink.map((level) => 1 - level / 255));

/** Transparency is laid over white. */
export function toPixels(raster: Raster): Pixels {
  const { width, height, samples, perPixel, alpha } = raster;
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  const paint = painter(raster, data);
  const [alphaAt, opaque] = [CHANNELS[raster.colours], fullRange(raster)[1]];
  for (let from = 0, to = 0; to < data.length; from += perPixel, to += 4) {
    paint(from, to);
    const opacity = alpha === 'none' ? 1 : samples[from + alphaAt] / opaque;
    if (opacity >= 1) continue;
    const kept = alpha === 'premultiplied' ? 1 : opacity;
    for (let i = to; i < to + 3; i++) data[i] = kept * data[i] + (1 - opacity) * 255;
  }
  return { width, height, data };
}

/** Gives what writes the colour of the samples at `from` to `data` at `to`. */
function painter(raster: Raster, data: Uint8ClampedArray): (from: number, to: number) => void {
  const { samples, colours, palette = [] } = raster;
  // Little ink is a pale picture, not a dim one.
  const isLight = colours === 'grey' || colours === 'rgb' || raster.format;
  const [black, white] = isLight ? shownRange(raster, CHANNELS[colours]) : fullRange(raster);
  const gain = 255 / (white - black);
  const level = (at: number): number => (samples[at] - black) * gain;
  const put = (to: number, red: number, green = red, blue = red): void => {
    data[to] = red;
    data[to + 1] = green;
    data[to + 2] = blue;
  };
  const lightLeft = (at: number, channel: number): number =>
    (255 - level(at + 3)) *
    (1 - (CYAN[channel] * level(at)) / 255) *
    (1 - (MAGENTA[channel] * level(at + 1)) / 255) *
    (1 - (YELLOW[channel] * level(at + 2)) / 255);
  const entries = palette.length / 3;
  const painters: Record<Raster['colours'], (from: number, to: number) => void> = {
    grey: (from, to) => put(to, level(from)),
    negative: (from, to) => put(to, 255 - level(from)),
    palette: (from, to) =>
      put(to, palette[samples[from]], palette[entries + samples[from]], palette[2 * entries + samples[from]]),
    rgb: (from, to) => put(to, level(from), level(from + 1), level(from + 2)),
    cmyk: (from, to) => put(to, lightLeft(from, 0), lightLeft(from, 1), lightLeft(from, 2)),
    ycbcr(from, to) {
      const [luma, blue, red] = [level(from), level(from + 1) - 128, level(from + 2) - 128];
      put(to, luma + 1.402 * red, luma - 0.344136 * blue - 0.714136 * red, luma + 1.772 * blue);
    },
  };
  return painters[colours];
}
