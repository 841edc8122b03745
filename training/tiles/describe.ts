/** Prints a JSON line for each candidate in the figures of each FOLDER TRUTH pair: its file, box, best overlap and traits. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { iou, type Box } from '../../src/core/geometry.ts';
import { describeCandidates } from '../../src/stages/tiles/finding/find-boxes.ts';

const [folder, truth] = process.argv.slice(2);
const { figures } = JSON.parse(readFileSync(truth, 'utf8')) as { figures: { file: string; tiles: Box[] }[] };
for (const { file, tiles } of figures) {
  const { data, info } = await sharp(join(folder, file)).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  for (const { box, traits } of describeCandidates({ ...info, data: new Uint8ClampedArray(data) }, [
    0,
    0,
    info.width,
    info.height,
  ])) {
    const overlap = Math.max(0, ...tiles.map((tile) => iou(tile, box)));
    console.log(JSON.stringify({ file, box, overlap, traits: traits.map((trait) => Math.round(trait * 1e4) / 1e4) }));
  }
}
