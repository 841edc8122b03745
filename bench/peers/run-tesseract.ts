/** Reads whole pictures with stock tesseract.js at its best for figures: sparse mode, doubled, a worker per core. */
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import sharp from 'sharp';
import Tesseract from 'tesseract.js';
import { quadOf } from '../../src/core/geometry.ts';

const ENLARGEMENT = 2;
/** Larger pictures are high in resolution already, and are read as they are. */
const WIDEST_ENLARGED = 1500;
const [out, ...pictures] = process.argv.slice(2);

const scheduler = Tesseract.createScheduler();
const options = { langPath: 'node_modules/@tesseract.js-data/eng/4.0.0_best_int', cacheMethod: 'none' };
for (let i = 0; i < availableParallelism(); i++) {
  const worker = await Tesseract.createWorker('eng', Tesseract.OEM.LSTM_ONLY, options);
  await worker.setParameters({ tessedit_pageseg_mode: Tesseract.PSM.SPARSE_TEXT, debug_file: '/dev/null' });
  scheduler.addWorker(worker);
}

await pLimit(availableParallelism() + 1).map(pictures, async (picture) => {
  const { width } = await sharp(picture).metadata();
  const scale = width <= WIDEST_ENLARGED ? ENLARGEMENT : 1;
  const image = await sharp(picture)
    .resize(width * scale)
    .png({ compressionLevel: 0 })
    .toBuffer();
  const { data } = await scheduler.addJob('recognize', image, {}, { blocks: true });
  const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  const text = lines
    .flatMap((line) => line.words)
    .map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => {
      return {
        text,
        confidence: confidence / 100,
        quad: quadOf([x0 / scale, y0 / scale, x1 / scale, y1 / scale]),
        words: [],
      };
    });
  await writeFile(join(out, `${basename(picture)}.json`), JSON.stringify({ figures: [{ text }] }));
});
await scheduler.terminate();
