import { fromArrayBuffer, globals, registerTag, type GeoTIFFImage } from 'geotiff';
import { LIMITS } from '../../../core/limits.ts';
import { checkSize, decoding, displayedSize, type Picture, type PictureFile } from '../picture-file.ts';
import { toPixels } from '../raster/raster.ts';
import { checkJpegSize } from './block-decoder.ts';
import { readRaster } from './read-raster.ts';
import { COMPRESSION, numberIn } from './tags.ts';

/** In `NewSubfileType`: a smaller copy of a page, or its mask. */
const NOT_A_PAGE = 0b101;

// geotiff.js reads a list that it has put off as little-endian, whatever the file's byte order.
for (const name of ['StripOffsets', 'StripByteCounts', 'TileOffsets', 'TileByteCounts', 'ColorMap'] as const) {
  registerTag(globals.tagDictionary[name].tag, name, undefined, true, true);
}

export async function openTiff(file: Blob): Promise<PictureFile> {
  const pages = await readPages(await file.arrayBuffer());
  for (const page of pages) checkSize(page.getWidth(), page.getHeight());
  let last: { number: number; picture: Picture } | undefined;
  return {
    sizes: pages.map((page) =>
      displayedSize({ width: page.getWidth(), height: page.getHeight() }, orientationOf(page)),
    ),
    async page(number) {
      if (last?.number !== number)
        last = { number, picture: await decoding(() => decodePage(pages[number - 1], file)) };
      return last.picture;
    },
  };
}

const orientationOf = (page: GeoTIFFImage): number => numberIn(page, 'Orientation') ?? 1;

/** Stops one past the limit on pages. */
async function readPages(bytes: ArrayBuffer): Promise<GeoTIFFImage[]> {
  const tiff = await fromArrayBuffer(bytes);
  const all: GeoTIFFImage[] = [];
  const seen = new Set([0]);
  for (let at = tiff.firstIFDOffset; !seen.has(at) && all.length <= LIMITS.pages;) {
    seen.add(at);
    all.push(await tiff.getImage(all.length));
    at = all[all.length - 1].fileDirectory.nextIFDByteOffset;
  }
  const pages = all.filter((page) => !((numberIn(page, 'NewSubfileType') ?? 0) & NOT_A_PAGE));
  return pages.length > 0 ? pages : all;
}

async function decodePage(page: GeoTIFFImage, file: Blob): Promise<Picture> {
  const isOldJpeg = numberIn(page, 'Compression') === COMPRESSION.oldJpeg;
  const image = (isOldJpeg && (await wholeJpeg(page, file))) || toPixels(await readRaster(page));
  return { image, orientation: orientationOf(page) };
}

/** The first scheme for JPEG in TIFF mostly wraps one ordinary JPEG file. */
async function wholeJpeg(page: GeoTIFFImage, file: Blob): Promise<ImageBitmap | null> {
  const start = numberIn(page, 'JPEGInterchangeFormat') ?? numberIn(page, 'StripOffsets');
  if (page.isTiled || page.getTileHeight() < page.getHeight()) return null;
  const jpeg = file.slice(start);
  checkJpegSize(await jpeg.bytes(), page.getWidth(), page.getHeight());
  return createImageBitmap(jpeg);
}
