import { decode } from 'fast-png';
import type { Pixels } from '../../../core/pixels.ts';
import { inflateAtMost } from '../raster/inflate.ts';
import { shownRange } from '../raster/levels.ts';
import { toPixels, type Raster } from '../raster/raster.ts';

const CHUNKS_AT = 8;
const IDAT = 0x49444154;
/** Four samples of 16 bits, and the filter byte of a row one pixel long. */
const MAX_PIXEL_BYTES = 9;

/** A browser keeps only the top 8 of a PNG's 16 bits, which a camera's 12 hardly reach. Null when it does no harm. */
export async function brightenedPng(
  bytes: Uint8Array<ArrayBuffer>,
  width: number,
  height: number,
): Promise<Pixels | null> {
  // The decoder would unpack without end.
  inflateAtMost(await packedPixels(bytes), width * height * MAX_PIXEL_BYTES);
  const { data: samples, channels: perPixel } = decode(bytes);
  const [colours, alpha] = [perPixel < 3 ? 'grey' : 'rgb', perPixel % 2 ? 'none' : 'straight'] as const;
  const raster: Raster = { width, height, samples, perPixel, bits: 16, colours, alpha };
  return shownRange(raster, perPixel < 3 ? 1 : 3)[1] < 0xffff ? toPixels(raster) : null;
}

function packedPixels(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const view = new DataView(bytes.buffer);
  const parts = [];
  for (let at = CHUNKS_AT; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) === IDAT) parts.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  return new Blob(parts).bytes();
}
