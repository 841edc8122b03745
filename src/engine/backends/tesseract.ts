import pLimit from 'p-limit';
import type { Bbox, Line, PSM, Worker } from 'tesseract.js';
import { DownloadError } from '../../core/errors.ts';
import { quadOf, type Quad } from '../../core/geometry.ts';
import type { Grey } from '../../core/pixels.ts';
import type { TextLine } from '../../record/schema.ts';
import type { Tesseract } from '../../stages/tesseract.ts';
import { assetUrl } from '../../core/assets.ts';

const SEGMENTATION = { line: '7', page: '3' } as Record<'line' | 'page', PSM>;
/** Tesseract never gives memory back, so its worker is ended after this many pixels, or this long without work. */
const PIXELS_PER_WORKER = 200_000_000;
const IDLE_MS = 15_000;

let worker: Promise<Worker> | undefined;
let pixelsRead = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
const oneAtATime = pLimit(1);

export const tesseract: Tesseract = (image, layout) =>
  oneAtATime(async () => {
    clearTimeout(idleTimer);
    worker ??= startWorker().catch((cause: unknown) => {
      worker = undefined;
      throw new DownloadError('The tesseract.js reader', cause);
    });
    const reader = await worker;
    await reader.setParameters({ tessedit_pageseg_mode: SEGMENTATION[layout] });
    const { data } = await reader.recognize(toPgm(image), {}, { text: false, blocks: true });
    pixelsRead += image.data.length;
    const end = (): void => {
      [worker, pixelsRead] = [undefined, 0];
      void reader.terminate();
    };
    if (pixelsRead > PIXELS_PER_WORKER) end();
    else idleTimer = setTimeout(end, IDLE_MS);
    const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
    return lines.map(toTextLine).filter((line) => line.text);
  });

async function startWorker(): Promise<Worker> {
  const { createWorker, OEM } = await import('tesseract.js');
  const folder = assetUrl('tesseract');
  // createWorker never settles when its language fails to load; only the error handler hears of that.
  return new Promise((resolve, reject) => {
    const options = {
      workerPath: `${folder}/worker.min.js`,
      corePath: folder,
      langPath: folder,
      workerBlobURL: false,
      cacheMethod: 'none',
      errorHandler: reject,
    };
    // A dictionary would bend gene names into English words.
    const config = { load_system_dawg: '0', load_freq_dawg: '0', debug_file: '/dev/null' };
    createWorker('eng', OEM.LSTM_ONLY, options, config).then(resolve, reject);
  });
}

/** The one picture format that Tesseract reads and that costs nothing to write. */
function toPgm({ width, height, data }: Grey): Blob {
  return new Blob([`P5 ${width} ${height} 255\n`, data]);
}

function toTextLine(line: Line): TextLine {
  const words = line.words.filter((word) => word.text.trim());
  return {
    text: words.map((word) => word.text).join(' '),
    quad: toQuad(line.bbox),
    confidence: Math.max(0, Math.min(100, ...words.map((word) => word.confidence))) / 100,
    source: 'ocr',
    words: words.map((word) => ({ text: word.text, quad: toQuad(word.bbox) })),
  };
}

const toQuad = ({ x0, y0, x1, y1 }: Bbox): Quad => quadOf([x0, y0, x1, y1]);
