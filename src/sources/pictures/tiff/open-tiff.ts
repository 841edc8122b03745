import UTIF, { type IFD } from 'utif2';
import type { Matrix } from '../../../core/geometry.ts';
import { MAX_RATIO, unpack } from '../../../core/unpack.ts';
import { blankCanvas, canvasOf } from '../canvas.ts';
import { isSoundLzw } from './lzw.ts';
import { checkSize, damagedPicture, type PictureFile } from '../picture-file.ts';
import { pruneDirectories } from './tiff-directories.ts';
import { checkEncoding, decodePixels } from './tiff-pixels.ts';
import { valueOf, valuesOf } from './tiff-tags.ts';

const THUMBNAIL_FLAG = 1;
const LZW = 5;
const DEFLATE = [8, 32946];
/** Five samples of 16 bits, and as much again for the padding of a last strip or tile. */
const MAX_PIXEL_BYTES = 20;

export async function openTiff(file: Blob): Promise<PictureFile> {
  const bytes = await file.arrayBuffer();
  const pages = readPages(bytes);
  for (const page of pages) await checkPage(page, new Uint8Array(bytes));
  return {
    sizes: pages.map(displayedSize),
    withPage(number, use) {
      const page = pages[number - 1];
      const { width, height } = displayedSize(page);
      const [stored, context] = [canvasOf(decodePixels(bytes, page)), blankCanvas(width, height)];
      context.setTransform(...uprightMatrix(valueOf(page, 'orientation', 1), width, height));
      context.drawImage(stored, 0, 0);
      stored.width = 0;
      const result = use(context.canvas);
      context.canvas.width = 0;
      return result;
    },
  };
}

function readPages(bytes: ArrayBuffer): IFD[] {
  try {
    pruneDirectories(bytes);
    const pages = UTIF.decode(bytes).filter((page) => !(valueOf(page, 'subfile') & THUMBNAIL_FLAG));
    if (pages.length === 0) throw new Error('No pages');
    return pages;
  } catch (cause) {
    throw damagedPicture(cause);
  }
}

/** UTIF would draw missing data as black. */
async function checkPage(page: IFD, file: Uint8Array<ArrayBuffer>): Promise<void> {
  const { width, height } = displayedSize(page);
  checkSize(width, height);
  checkSize(valueOf(page, 'tileWidth'), valueOf(page, 'tileHeight'));
  const isSound = ([start, end]: [number, number]): boolean =>
    end <= file.length && (valueOf(page, 'compression') !== LZW || isSoundLzw(file.subarray(start, end)));
  const strips = stripsOf(page);
  if (!width || !height || strips.length === 0 || !strips.every(isSound)) throw damagedPicture();
  checkEncoding(page);
  await checkUnpackedSize(page, file);
}

/** Where each strip or tile starts and ends. */
function stripsOf(page: IFD): [number, number][] {
  const offsets = [...valuesOf(page, 'stripOffsets'), ...valuesOf(page, 'tileOffsets')];
  const lengths = [...valuesOf(page, 'stripBytes'), ...valuesOf(page, 'tileBytes')];
  return offsets.map((offset, i) => [offset, offset + (lengths[i] ?? 0)]);
}

/** UTIF unpacks a strip to its end before it compares that with the size of the page. */
async function checkUnpackedSize(page: IFD, file: Uint8Array<ArrayBuffer>): Promise<void> {
  if (!DEFLATE.includes(valueOf(page, 'compression'))) return;
  const pixels = Math.max(
    valueOf(page, 'width') * valueOf(page, 'height'),
    valueOf(page, 'tileWidth') * valueOf(page, 'tileHeight'),
  );
  const most = pixels * MAX_PIXEL_BYTES;
  for (const [start, end] of stripsOf(page).filter(([start, end]) => (end - start) * MAX_RATIO > most)) {
    let length = 0;
    try {
      for await (const chunk of unpack(file.subarray(start, end), 'deflate'))
        if ((length += chunk.length) > most) break;
    } catch {
      // UTIF makes do without a strip's checksum.
    }
    if (length > most) throw damagedPicture();
  }
}

function displayedSize(page: IFD): { width: number; height: number } {
  const [width, height] = [valueOf(page, 'width'), valueOf(page, 'height')];
  return valueOf(page, 'orientation') > 4 ? { width: height, height: width } : { width, height };
}

function uprightMatrix(orientation: number, width: number, height: number): Matrix {
  const byOrientation: Record<number, Matrix | undefined> = {
    2: [-1, 0, 0, 1, width, 0],
    3: [-1, 0, 0, -1, width, height],
    4: [1, 0, 0, -1, 0, height],
    5: [0, 1, 1, 0, 0, 0],
    6: [0, 1, -1, 0, width, 0],
    7: [0, -1, -1, 0, width, height],
    8: [0, -1, 1, 0, 0, height],
  };
  return byOrientation[orientation] ?? [1, 0, 0, 1, 0, 0];
}
