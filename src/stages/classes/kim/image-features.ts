/** Kim's ten image features, from a figure and from the texture that segmentation leaves of it. */
import { distance, type Point } from '../../../core/geometry.ts';
import { toGrey, type Grey, type Pixels } from '../../../core/pixels.ts';
import { INK, segmentTexture, spansOf } from './segmentation.ts';

/** A pixel is coloured when its channels differ by more than a tenth of their range. */
const COLOUR = 0.1 * 255;

/** Of the grey levels, taken from 0 to 1. */
export interface Moments {
  variance: number;
  skew: number;
}

/** What can be measured without knowing the training set. */
export interface Measurements extends Moments {
  uniformity: number;
  colour: number;
  textureUniformity: number;
  /** The largest difference between two sub-figures. */
  uniformityDifference: number;
  entropyRatio: number;
  inkLeft: number;
  /** Between the figure's and the texture's centres of gravity, with both sides taken as 1. */
  centreDistance: number;
}

export type ImageFeatures = Omit<Measurements, 'variance'> & { skewDistance: number; varianceDistance: number };

/** `typicalModel` holds the means over the training figures of type "model". */
export function imageFeatures({ variance, ...measured }: Measurements, typicalModel: Moments): ImageFeatures {
  return {
    ...measured,
    skewDistance: Math.abs(measured.skew - typicalModel.skew),
    varianceDistance: Math.abs(variance - typicalModel.variance),
  };
}

/** Takes a working copy. */
export function measure(pixels: Pixels): Measurements {
  const figure = toGrey(pixels);
  const { texture, subFigures } = segmentTexture(figure);
  const [levels, textureLevels] = [histogram([figure.data]), histogram([texture.data])];
  const [ink, textureInk] = [inkOf(figure), inkOf(texture)];
  const uniformities = subFigures.map((blob) =>
    uniformity(histogram([...spansOf(blob, texture.width)].map((span) => texture.data.subarray(...span)))),
  );
  return {
    ...momentsOf(levels),
    uniformity: uniformity(levels),
    colour: ratio(colouredCount(pixels, texture), textureInk.count),
    textureUniformity: uniformity(textureLevels),
    uniformityDifference: uniformities.length > 0 ? Math.max(...uniformities) - Math.min(...uniformities) : 0,
    entropyRatio: ratio(entropy(textureLevels), entropy(levels)),
    inkLeft: ratio(textureInk.count, ink.count),
    centreDistance: textureInk.count > 0 ? distance(ink.centre, textureInk.centre) : 0,
  };
}

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Each grey level's share of the pixels. */
function histogram(parts: Uint8Array[]): number[] {
  const counts = new Uint32Array(256);
  for (const part of parts) for (let i = 0; i < part.length; i++) counts[part[i]]++;
  const total = counts.reduce((sum, count) => sum + count);
  return Array.from(counts, (count) => count / total);
}

const expectation = (shares: number[], of: (level: number, share: number) => number): number =>
  shares.reduce((sum, share, level) => (share > 0 ? sum + share * of(level / 255, share) : sum), 0);

const uniformity = (shares: number[]): number => expectation(shares, (_, share) => share);
const entropy = (shares: number[]): number => expectation(shares, (_, share) => -Math.log2(share));

function momentsOf(shares: number[]): Moments {
  const mean = expectation(shares, (level) => level);
  const moment = (order: number): number => expectation(shares, (level) => (level - mean) ** order);
  return { variance: moment(2), skew: ratio(moment(3), moment(2) ** 1.5) };
}

function inkOf({ width, height, data }: Grey): { count: number; centre: Point } {
  let [count, xs, ys] = [0, 0, 0];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (data[i] >= INK) continue;
      count++;
      xs += x;
      ys += y;
    }
  }
  return { count, centre: [ratio(xs, count) / width, ratio(ys, count) / height] };
}

function colouredCount({ data }: Pixels, texture: Grey): number {
  let count = 0;
  for (let i = 0, j = 0; j < data.length; i++, j += 4) {
    if (texture.data[i] >= INK) continue;
    const spread = Math.max(data[j], data[j + 1], data[j + 2]) - Math.min(data[j], data[j + 1], data[j + 2]);
    if (spread > COLOUR) count++;
  }
  return count;
}
