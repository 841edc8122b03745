import UTIF, { type IFD } from 'utif2';
import type { Matrix } from '../core/geometry';
import { blankCanvas, canvasOf } from './canvas';
import { isSoundLzw } from './lzw';
import { checkSize, damagedPicture, type PictureFile } from './picture-file';
import { checkDirectories } from './tiff-directories';
import { checkEncoding, decodePixels } from './tiff-pixels';
import { valueOf, valuesOf } from './tiff-tags';

const THUMBNAIL_FLAG = 1;
const LZW = 5;

export async function openTiff(file: Blob): Promise<PictureFile> {
  const bytes = await file.arrayBuffer();
  const pages = readPages(bytes);
  for (const page of pages) checkPage(page, new Uint8Array(bytes));
  return {
    sizes: pages.map(displayedSize),
    decode(number) {
      const page = pages[number - 1];
      const { width, height } = displayedSize(page);
      const context = blankCanvas(width, height);
      context.setTransform(...uprightMatrix(valueOf(page, 'orientation', 1), width, height));
      context.drawImage(canvasOf(decodePixels(bytes, page)), 0, 0);
      return createImageBitmap(context.canvas);
    },
  };
}

function readPages(bytes: ArrayBuffer): IFD[] {
  try {
    checkDirectories(bytes);
    const pages = UTIF.decode(bytes).filter((page) => !(valueOf(page, 'subfile') & THUMBNAIL_FLAG));
    if (pages.length === 0) throw new Error('No pages');
    return pages;
  } catch (cause) {
    throw damagedPicture(cause);
  }
}

/** UTIF would draw missing data as black. */
function checkPage(page: IFD, file: Uint8Array): void {
  const { width, height } = displayedSize(page);
  checkSize(width, height);
  const offsets = [...valuesOf(page, 'stripOffsets'), ...valuesOf(page, 'tileOffsets')];
  const lengths = [...valuesOf(page, 'stripBytes'), ...valuesOf(page, 'tileBytes')];
  const isSound = (offset: number, i: number): boolean => {
    const end = offset + (lengths[i] ?? 0);
    return end <= file.length && (valueOf(page, 'compression') !== LZW || isSoundLzw(file.subarray(offset, end)));
  };
  if (!width || !height || offsets.length === 0 || !offsets.every(isSound)) throw damagedPicture();
  checkEncoding(page);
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
