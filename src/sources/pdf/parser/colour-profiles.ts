/** Makes pdf.js's colour profiles cheaper. */
import { ColorSpaceUtils, IccColorSpace, type ColourSpace } from './internals.ts';

/** In levels of 255, how far a colour profile may stray from the screen's and still be taken for it. */
const PROFILE_TOLERANCE = 2;
const PIXELS_AT_ONCE = 16_384;

/** Most profiles are sRGB's, and converting by one takes longer than decoding the picture. */
export function plainest(space: ColourSpace): ColourSpace {
  if (space.name !== 'ICCBased' || space.numComps !== 3) return space;
  const levels = [0, 0.1, 0.3, 0.6, 1];
  const colours = levels.flatMap((red) => levels.flatMap((green) => levels.map((blue) => [red, green, blue])));
  const isKept = (colour: number[]): boolean =>
    space.getRgb(colour, 0).every((level, i) => Math.abs(level - Math.floor(255 * colour[i])) <= PROFILE_TOLERANCE);
  return colours.every(isKept) ? ColorSpaceUtils.rgb : space;
}

// A whole picture would be copied twice into WASM memory, which never shrinks, and be converted by code not yet optimised.
const { getRgbBuffer } = IccColorSpace.prototype;
IccColorSpace.prototype.getRgbBuffer = function (from, fromStart, count, to, toStart, bits, gap) {
  for (let done = 0; done < count; done += PIXELS_AT_ONCE) {
    const [fromAt, toAt] = [fromStart + done * this.numComps, toStart + done * (3 + gap)];
    getRgbBuffer.call(this, from, fromAt, Math.min(PIXELS_AT_ONCE, count - done), to, toAt, bits, gap);
  }
};
