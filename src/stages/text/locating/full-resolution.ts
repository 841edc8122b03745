/** Finds text as Almakky (2020) does, with the network of training/text/full_resolution.py. */
import type { Network } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { bandAround } from '../band.ts';
import { type Heatmap, sigmoid, SPOT } from './heatmap.ts';
import type { Located } from './locate.ts';
import { components, longAxis, pointsOf, type Region, squared } from './regions.ts';
import { cutTile, edgeColour, scaled } from './tile.ts';

// The published values.
const LARGEST_SIDE = 600;
const TILE = 200;
const THRESHOLD = 0.3;
const LEAST_SIDE = 3;

// A mask does not say which way its text runs, so a long patch is read along its length and any other as level.
const LONG_PATCH = 2.2;
const LEVEL_ANGLE = 0.12;
/** Upright text mostly reads upwards, so angles are taken from a little before that. */
const STEEPEST_DOWNWARDS = 1.4;

/** The fewest tiles that cover `extent`, with the slack spread evenly as overlap. */
export function tileStarts(extent: number): number[] {
  const count = Math.ceil(extent / TILE);
  return Array.from({ length: count }, (_, i) => i && Math.round((i * (extent - TILE)) / (count - 1)));
}

export async function locateAtFullResolution(pixels: Pixels, network: Network): Promise<Located> {
  const scale = Math.min(1, LARGEST_SIDE / Math.max(pixels.width, pixels.height));
  const working = scaled(pixels, scale);
  const { width, height } = working;
  // One spot is one working pixel here.
  const heatmap = { width, height, scale: SPOT * scale, cores: await drawMask(working, network) };
  const regions = components(heatmap, THRESHOLD, null).map((patch) => regionOf(patch, heatmap));
  return { heatmap, regions: regions.filter((it) => Math.round(Math.min(it.length, it.height) * scale) >= LEAST_SIDE) };
}

/** Where tiles overlap, their answers are averaged. */
async function drawMask(working: Pixels, network: Network): Promise<Float32Array> {
  const { width, height } = working;
  const [sums, counts] = [new Float32Array(width * height), new Uint8Array(width * height)];
  const ground = edgeColour(working);
  const addTile = async (left: number, top: number) => {
    const [{ data }] = await network(cutTile(working, [left, top], TILE, TILE, ground));
    for (let y = 0; y < Math.min(TILE, height); y++) {
      for (let x = 0, to = (top + y) * width + left; x < Math.min(TILE, width); x++, to++) {
        sums[to] += sigmoid(data[y * TILE + x]);
        counts[to]++;
      }
    }
  };
  await Promise.all(tileStarts(height).flatMap((top) => tileStarts(width).map((left) => addTile(left, top))));
  return sums.map((sum, i) => sum / counts[i]);
}

function regionOf(patch: number[], heatmap: Heatmap): Region {
  const points = pointsOf(patch, heatmap);
  const { slant } = longAxis(points, (value) => points.reduce((sum, _, i) => sum + value(i), 0) / points.length);
  const axis = squared(slant, LEVEL_ANGLE);
  const along = bandAround(points, axis > STEEPEST_DOWNWARDS ? axis - Math.PI : axis);
  const band = along.length > LONG_PATCH * along.height ? along : bandAround(points, 0);
  const pitch = SPOT / heatmap.scale;
  const score = patch.reduce((best, spot) => Math.max(best, heatmap.cores[spot]), 0);
  return { ...band, length: band.length + pitch, height: band.height + pitch, score, directionScore: 0 };
}
