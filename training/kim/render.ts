import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import sharp from 'sharp';
import { workingCopy, WORKING_SIDE } from '../../src/stages/classes/kim/working-copy.ts';
import { height, width, type Box } from '../../src/core/geometry.ts';
import type { Pixels } from '../../src/core/pixels.ts';

/** The app's crops are larger than the working copy too, so both are smoothed by shrinking. */
const OVERSAMPLING = 2;

/** A figure's working copy, drawn by Poppler's pdftoppm. That is slow, so it is kept in the PNG file `cache`. */
export async function renderFigure(pdf: string, page: number, box: Box, cache: string): Promise<Pixels> {
  if (existsSync(cache)) return decode(cache);
  const scale = (OVERSAMPLING * WORKING_SIDE) / Math.max(width(box), height(box));
  const [x, y, W, H] = [box[0], box[1], width(box), height(box)].map((points) => Math.round(points * scale));
  const options = Object.entries({ f: page, l: page, r: 72 * scale, x, y, W, H });
  const flags = options.flatMap(([name, value]) => [`-${name}`, String(value)]);
  const jpeg = execFileSync('pdftoppm', ['-q', '-cropbox', '-jpeg', '-jpegopt', 'quality=100', ...flags, pdf], {
    maxBuffer: Infinity,
  });
  const { data, ...size } = workingCopy(await decode(jpeg));
  await sharp(data, { raw: { ...size, channels: 4 } }).toFile(cache);
  return { data, ...size };
}

async function decode(picture: string | Buffer): Promise<Pixels> {
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
}
