/** Runs a classifier on picture files in Node, through the product's own preparation of a panel. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import sharp from 'sharp';
import { classifyPicture, type PictureVerdict } from '../src/stages/classes/classify-picture.ts';
import { sha256 } from '../src/core/sha256.ts';
import { loadNetwork } from './load-network.ts';

const CACHE = 'out/verdicts';

/** `model` is a folder like `public/models/classifier`. Verdicts are kept for the next run. */
export async function runClassifier(model: string, files: string[]): Promise<PictureVerdict[]> {
  const cache = join(
    CACHE,
    await sha256(new Blob(['model.json', 'weights.bin'].map((file) => readFileSync(join(model, file))))),
  );
  const known = (existsSync(cache) ? deserialize(readFileSync(cache)) : new Map()) as Map<string, PictureVerdict>;
  const network = await loadNetwork(model);
  for (const file of files.filter((file) => !known.has(file))) {
    const { data, info } = await sharp(file)
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const pixels = { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
    known.set(file, await classifyPicture(pixels, [0, 0, info.width, info.height], () => network));
  }
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(cache, serialize(known));
  return files.map((file) => known.get(file)!);
}
