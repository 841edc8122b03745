/** Chooses the sizes at which the localiser looks at a picture. */
import type { Network } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { drawHeatmap, type Heatmap } from './heatmap.ts';
import { findRegions, type Region } from './regions.ts';
import { quantile } from '../../../core/statistics.ts';

// Line heights in working pixels. The localiser is at its best between the first and the last.
const SMALL_TEXT = 6.5;
const COMFORTABLE_TEXT = 10;
const LARGE_TEXT = 26;
/** Lines taller than this are taken from the next, more distant look as well. */
const CLEAR_FROM_AFAR = 19;
/** A closer look is taken when this share of the lines is small. */
const SMALL_SHARE = 0.25;
const LARGEST_SCALE = 2;
const STEP_BACK = 0.45;
/** No step back is taken from a heatmap this narrow. */
const LEAST_SPOTS = 8;
const MOST_WORKING_PIXELS = 24e6;
/** A picture larger than this may hold letters too large to be noticed at all. */
const LARGE_PICTURE = 2e6;

export interface Located {
  regions: Region[];
  heatmap: Heatmap;
}

/** Starts at `firstScale`. Large text may be given twice, as seen from near and from afar. */
export async function locate(pixels: Pixels, firstScale: number, localiser: Network): Promise<Located> {
  const area = pixels.width * pixels.height;
  const largestScale = Math.min(LARGEST_SCALE, Math.sqrt(MOST_WORKING_PIXELS / area));
  const look = async (scale: number) => {
    const heatmap = await drawHeatmap(pixels, Math.min(scale, largestScale), localiser);
    return { heatmap, regions: findRegions(heatmap) };
  };

  let near = await look(firstScale);
  const heights = near.regions.map(({ height }) => height);
  const smallHeight = quantile(heights, SMALL_SHARE);
  if (smallHeight * near.heatmap.scale < SMALL_TEXT && near.heatmap.scale < largestScale) {
    near = await look(COMFORTABLE_TEXT / smallHeight);
  }

  const regions = [...near.regions];
  for (let last = near; Math.min(last.heatmap.width, last.heatmap.height) > LEAST_SPOTS;) {
    const { scale } = last.heatmap;
    const exceeds = (limit: number) => (region: Region) => region.height * scale > limit;
    if (!last.regions.some(exceeds(LARGE_TEXT)) && area * scale ** 2 < LARGE_PICTURE) break;
    last = await look(scale * STEP_BACK);
    regions.push(...last.regions.filter(exceeds(CLEAR_FROM_AFAR)));
  }
  return { heatmap: near.heatmap, regions };
}
