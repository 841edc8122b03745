/** Small, close rows, such as tick labels, may be taken for one line that stands on end. From closer they part. */
import { boundsOf, grow, height, intersection, width } from '../../../core/geometry.ts';
import type { Network } from '../../../core/network.ts';
import { type Pixels, resample } from '../../../core/pixels.ts';
import type { TextLine } from '../../../record/schema.ts';
import { bandOfQuad, coincide, quadOfBand } from '../band.ts';
import { drawHeatmap } from './heatmap.ts';
import { legibility } from '../lines.ts';
import { findRegions, type Region, SURELY_TEXT } from './regions.ts';

const LEGIBLE = 0.6;
const MOST_STACKS = 20;
// A stack's width in working pixels: the most at first, and in the closer look.
const WIDEST = 16;
const CLOSE_WIDTH = 22;

/** The rows in those of `regions` that stand on end and gave none of `lines`. */
export async function unstack(
  pixels: Pixels,
  { regions, scale, lines }: { regions: Region[]; scale: number; lines: TextLine[] },
  localiser: Network,
): Promise<Region[]> {
  const read = lines.filter((line) => legibility(line) >= LEGIBLE).map(({ quad }) => bandOfQuad(quad));
  const stacks = regions
    .filter(({ angle, length, height }) => Math.abs(Math.cos(angle)) < 0.5 && length > height)
    .filter(({ score, height }) => score >= SURELY_TEXT && height * scale < WIDEST)
    .filter((region) => !read.some((band) => coincide(band, region)));
  return (await Promise.all(stacks.slice(0, MOST_STACKS).map((stack) => relocate(pixels, stack, localiser)))).flat();
}

async function relocate(pixels: Pixels, region: Region, localiser: Network): Promise<Region[]> {
  const around = grow(boundsOf(quadOfBand(region)), 1.5 * region.height);
  const box = intersection(around, [0, 0, pixels.width, pixels.height]);
  const scale = CLOSE_WIDTH / region.height;
  const [wide, tall] = [width(box), height(box)].map((side) => Math.ceil(side * scale));
  if (wide === 0 || tall === 0) return [];
  const close = resample(pixels, [box[0], box[1], box[0] + wide / scale, box[1] + tall / scale], wide, tall);
  return findRegions({ ...(await drawHeatmap(close, 1, localiser)), scale })
    .map((found): Region => ({ ...found, centre: [found.centre[0] + box[0], found.centre[1] + box[1]] }))
    .filter((found) => coincide(found, region));
}
