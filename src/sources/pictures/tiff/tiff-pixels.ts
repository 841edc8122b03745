import UTIF, { type IFD } from 'utif2';
import { InputError } from '../../../core/errors.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { valueOf } from './tiff-tags.ts';

/** None, CCITT (three kinds), LZW, JPEG (two), Deflate (two) and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773];
const JPEG = [6, 7];
const COLOURS = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, cmyk: 5 };
const SEPARATE_PLANES = 2;
/** CMYK and opacity. */
const MAX_SAMPLES = 5;
/** Cyan, magenta, yellow and black as they print on white paper. */
const INKS = [
  [0, 174, 239],
  [236, 0, 140],
  [255, 242, 0],
  [0, 0, 0],
];

/** UTIF garbles what it does not know, without a word. */
export function checkEncoding(page: IFD): void {
  const [compression, samples] = [valueOf(page, 'compression', 1), valueOf(page, 'samples', 1)];
  const knownDepths: Record<number, number[] | undefined> = {
    [COLOURS.whiteIsZero]: samples === 1 ? [1, 4, 8, 16] : [],
    [COLOURS.blackIsZero]: samples === 1 ? [1, 2, 8, 16] : [8],
    [COLOURS.rgb]: samples <= 4 ? [8, 16] : [8],
    [COLOURS.palette]: [1, 2, 4, 8],
    [COLOURS.cmyk]: [8],
  };
  const isKnown =
    JPEG.includes(compression) || knownDepths[valueOf(page, 'colours')]?.includes(valueOf(page, 'bits', 1));
  const isPlanar = samples > 1 && valueOf(page, 'planes') === SEPARATE_PLANES;
  if (!isKnown || isPlanar || samples > MAX_SAMPLES || !COMPRESSIONS.includes(compression)) {
    throw new InputError(
      'The TIFF has a rare compression or pixel layout. Save it as PNG, or as an 8-bit TIFF with LZW.',
    );
  }
}

export function decodePixels(bytes: ArrayBuffer, tags: IFD): Pixels {
  const page = { ...tags };
  UTIF.decodeImage(bytes, page);
  if (valueOf(page, 'bits') === 16) fillSixteenBits(page.data);
  const rgba = valueOf(page, 'colours') === COLOURS.cmyk ? printInks(page) : UTIF.toRGBA8(page);
  return { width: page.width, height: page.height, data: new Uint8ClampedArray(rgba.buffer as ArrayBuffer) };
}

/** Microscope cameras store 10 to 14 bits in 16, which would come out almost black. */
function fillSixteenBits(bytes: Uint8Array): void {
  const samples = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
  const unusedBits = Math.clz32(samples.reduce((most, sample) => Math.max(most, sample), 1)) - 16;
  if (unusedBits >= 2) for (let i = 0; i < samples.length; i++) samples[i] <<= unusedBits;
}

/** UTIF's own conversion reads `window`, which a worker lacks. */
function printInks(page: IFD): Uint8ClampedArray {
  const samples = valueOf(page, 'samples');
  const rgba = new Uint8ClampedArray(page.width * page.height * 4).fill(255);
  for (let from = 0, to = 0; to < rgba.length; from += samples, to += 4) {
    for (let channel = 0; channel < 3; channel++) {
      let light = 255;
      for (let ink = 0; ink < 4; ink++) light *= 1 - (page.data[from + ink] / 255) * (1 - INKS[ink][channel] / 255);
      rgba[to + channel] = light;
    }
  }
  return rgba;
}
