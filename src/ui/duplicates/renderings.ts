/** A pair's two regions on one grid of pixels, and the ways of showing them. */
import { compose, height, invert, mapBox, width, type Matrix } from '../../core/geometry.ts';
import { toGrey, type Pixels } from '../../core/pixels.ts';
import { createSurface } from '../../core/surface.ts';
import type { Plate } from '../../export/duplicates/report.ts';
import type { Pair } from '../../record/duplicates.ts';
import { matchTones } from '../../stages/duplicates/matching/tones.ts';

export interface Renderings {
  plain: [Pixels, Pixels];
  /** In grey and in the same tones, so that only real differences flicker. */
  matched: [Pixels, Pixels];
  difference: Pixels;
  contrast: [Pixels, Pixels];
}

const MAX_SIDE = 900;
const DIFFERENCE_GAIN = 4;

export async function renderPair({ a, matrix }: Pair, first: Plate, second: Plate): Promise<Renderings> {
  const box = mapBox(invert(first.toRecord), a.box).map(Math.round) as Pair['a']['box'];
  const scale = Math.min(1, MAX_SIDE / Math.max(width(box), height(box)));
  const fromFirst: Matrix = [scale, 0, 0, scale, -scale * box[0], -scale * box[1]];
  const fromSecond = compose(fromFirst, compose(invert(compose(matrix, first.toRecord)), second.toRecord));
  const draw = async (plate: Plate, from: Matrix): Promise<Pixels> => {
    const { canvas, context } = createSurface(scale * width(box), scale * height(box));
    const bitmap = await createImageBitmap(plate.image);
    context.fillStyle = '#fff';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(...from);
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, plate.width, plate.height);
    bitmap.close();
    return context.getImageData(0, 0, canvas.width, canvas.height);
  };
  const plain = await Promise.all([draw(first, fromFirst), draw(second, fromSecond)]);
  const [one, other] = plain.map((pixels) => new Float32Array(toGrey(pixels).data));
  matchTones({ a: one, b: other, shown: new Float32Array(one.length).fill(1) });
  const painted = (tones: Float32Array): Pixels => greyPixels(tones, plain[0].width);
  return {
    plain,
    matched: [painted(one), painted(other)],
    difference: painted(one.map((tone, i) => DIFFERENCE_GAIN * Math.abs(tone - other[i]))),
    contrast: [painted(equalised(one)), painted(equalised(other))],
  };
}

/** Spreads the tones evenly, which brings out the grain of a background. */
function equalised(tones: Float32Array): Float32Array {
  const levels = new Uint8ClampedArray(tones);
  const below = new Float32Array(257);
  for (const level of levels) below[level + 1]++;
  for (let level = 1; level < below.length; level++) below[level] += below[level - 1];
  return Float32Array.from(levels, (level) => (255 * (below[level] + below[level + 1])) / 2 / levels.length);
}

function greyPixels(tones: Float32Array, width: number): Pixels {
  const data = new Uint8ClampedArray(4 * tones.length).fill(255);
  for (let i = 0; i < tones.length; i++) data[4 * i] = data[4 * i + 1] = data[4 * i + 2] = tones[i];
  return { width, height: tones.length / width, data };
}
