import UTIF, { type IFD } from 'utif2';
import { InputError } from '../core/errors';
import type { Matrix } from '../core/geometry';
import { blankCanvas, canvasOf } from './canvas';
import { checkSize, damagedPicture, type PictureFile } from './picture-file';

const TAGS = {
  subfile: 't254',
  width: 't256',
  height: 't257',
  bits: 't258',
  compression: 't259',
  stripOffsets: 't273',
  orientation: 't274',
  stripBytes: 't279',
  tileOffsets: 't324',
  tileBytes: 't325',
};
/** None, CCITT (three kinds), LZW, JPEG (two), Deflate (two) and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773];
const THUMBNAIL_FLAG = 1;

const valuesOf = (page: IFD, tag: keyof typeof TAGS): number[] => Array.from((page[TAGS[tag]] ?? []) as number[]);
const valueOf = (page: IFD, tag: keyof typeof TAGS, absent = 0): number => valuesOf(page, tag)[0] ?? absent;

export async function openTiff(file: Blob): Promise<PictureFile> {
  const bytes = await file.arrayBuffer();
  const pages = readPages(bytes);
  for (const page of pages) checkPage(page, bytes.byteLength);
  return {
    sizes: pages.map(displayedSize),
    decode(number) {
      const page = { ...pages[number - 1] };
      UTIF.decodeImage(bytes, page);
      if (valueOf(page, 'bits') === 16) fillSixteenBits(page.data);
      const data = new Uint8ClampedArray(UTIF.toRGBA8(page).buffer as ArrayBuffer);
      const { width, height } = displayedSize(page);
      const context = blankCanvas(width, height);
      context.setTransform(...uprightMatrix(valueOf(page, 'orientation', 1), width, height));
      context.drawImage(canvasOf({ width: page.width, height: page.height, data }), 0, 0);
      return createImageBitmap(context.canvas);
    },
  };
}

function readPages(bytes: ArrayBuffer): IFD[] {
  try {
    const pages = UTIF.decode(bytes).filter((page) => !(valueOf(page, 'subfile') & THUMBNAIL_FLAG));
    if (pages.length === 0) throw new Error('No pages');
    return pages;
  } catch (cause) {
    throw damagedPicture(cause);
  }
}

/** UTIF would draw missing data, or a compression that it lacks, as black. */
function checkPage(page: IFD, fileBytes: number): void {
  const { width, height } = displayedSize(page);
  checkSize(width, height);
  const offsets = [...valuesOf(page, 'stripOffsets'), ...valuesOf(page, 'tileOffsets')];
  const lengths = [...valuesOf(page, 'stripBytes'), ...valuesOf(page, 'tileBytes')];
  const isWhole = offsets.length > 0 && offsets.every((offset, i) => offset + (lengths[i] ?? 0) <= fileBytes);
  if (!width || !height || !isWhole) throw damagedPicture();
  if (!COMPRESSIONS.includes(valueOf(page, 'compression', 1))) {
    throw new InputError('The TIFF uses a rare compression. Save it with LZW or none, or as PNG.');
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

/** Microscope cameras store 10 to 14 bits in 16, which would come out almost black. */
function fillSixteenBits(bytes: Uint8Array): void {
  const samples = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
  const unusedBits = Math.clz32(samples.reduce((most, sample) => Math.max(most, sample), 1)) - 16;
  if (unusedBits >= 2) for (let i = 0; i < samples.length; i++) samples[i] <<= unusedBits;
}
