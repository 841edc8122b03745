import type { GeoTIFFImage } from 'geotiff';
import { InputError } from '../../../core/errors.ts';
import { checkSize } from '../picture-file.ts';
import { CHANNELS, type Raster } from '../raster/raster.ts';
import { BlockDecoder, isKnownCompression } from './block-decoder.ts';
import { COMPRESSION, numberIn, numbersIn, supplyDepth } from './tags.ts';

/** By `PhotometricInterpretation`. */
const COLOURS = ['negative', 'grey', 'rgb', 'palette', undefined, 'cmyk', 'ycbcr'] as const;
/** By `ExtraSamples`. An unspecified sample is not opacity. */
const ALPHAS = ['none', 'premultiplied', 'straight'] as const;
/** By `SampleFormat`. */
const FORMATS = [undefined, undefined, 'signed', 'float'] as const;
const DEPTHS = { unsigned: [1, 2, 4, 8, 10, 12, 14, 16, 32], signed: [8, 16, 32], float: [32, 64] };
/** What a page may unpack to: 150 million pixels of RGB and opacity in 16 bits. */
const MAX_BYTES = 1.2e9;

export async function readRaster(page: GeoTIFFImage): Promise<Raster> {
  supplyDepth(page);
  const [width, height, perPixel] = [page.getWidth(), page.getHeight(), page.getSamplesPerPixel()];
  const [bits, format] = [page.getBitsPerSample(), FORMATS[page.getSampleFormat()]];
  if (!(width * height * page.getTileWidth() * page.getTileHeight() > 0)) throw new Error('The page has no size.');
  checkSize(page.getTileWidth(), page.getTileHeight());
  const colours = COLOURS[numberIn(page, 'PhotometricInterpretation') ?? (perPixel < 3 ? 1 : 2)];
  const compression = numberIn(page, 'Compression') ?? COMPRESSION.none;
  const mostPixels = Math.max(width * height, page.getTileWidth() * page.getTileHeight());
  if (
    !colours ||
    !isKnownCompression(compression) ||
    !DEPTHS[format ?? 'unsigned'].includes(bits) ||
    numbersIn(page, 'BitsPerSample').some((other) => other !== bits) ||
    perPixel < CHANNELS[colours] ||
    mostPixels * perPixel * Math.ceil(bits / 8) > MAX_BYTES ||
    (colours === 'ycbcr' && compression !== COMPRESSION.jpeg)
  ) {
    throw new InputError(
      'The TIFF has a rare compression or pixel layout. Save it as PNG, or as an 8-bit TIFF with LZW.',
    );
  }
  const palette = colours === 'palette' ? paletteOf(page) : undefined;
  const alpha = perPixel > CHANNELS[colours] ? alphaOf(page, perPixel - CHANNELS[colours]) : 'none';
  return { width, height, samples: await readSamples(page), perPixel, bits, format, colours, alpha, palette };
}

function alphaOf(page: GeoTIFFImage, extraSamples: number): Raster['alpha'] {
  const stated = numberIn(page, 'ExtraSamples');
  // Old writers add opacity without a word.
  if (stated === undefined) return extraSamples === 1 ? 'straight' : 'none';
  return ALPHAS[stated] ?? 'none';
}

function paletteOf(page: GeoTIFFImage): number[] {
  const levels = numbersIn(page, 'ColorMap');
  if (levels.length === 0) throw new Error('The palette is missing.');
  // Its levels should have 16 bits, but some writers give them 8.
  return levels.some((level) => level > 255) ? levels.map((level) => level >> 8) : levels;
}

/** Joins the strips or tiles of every plane, one at a time. `readRasters` would hold them all at once. */
async function readSamples(page: GeoTIFFImage): Promise<Raster['samples']> {
  const [width, height, perPixel] = [page.getWidth(), page.getHeight(), page.getSamplesPerPixel()];
  const [blockWidth, blockHeight] = [page.getTileWidth(), page.getTileHeight()];
  const planes = page.planarConfiguration === 2 ? perPixel : 1;
  const perBlockPixel = perPixel / planes;
  const samples = page.getArrayForSample(0, width * height * perPixel);
  for (let top = 0; top < height; top += blockHeight) {
    const decoder = new BlockDecoder(page, page.getBlockHeight(top / blockHeight), perBlockPixel);
    for (let left = 0; left < width; left += blockWidth) {
      for (let plane = 0; plane < planes; plane++) {
        const { data } = await page.getTileOrStrip(left / blockWidth, top / blockHeight, plane, decoder);
        const block = page.getArrayForSample(0, data);
        const rowLength = Math.min(blockWidth, width - left) * perBlockPixel;
        for (let y = 0; y < Math.min(blockHeight, height - top); y++) {
          const [from, to] = [y * blockWidth * perBlockPixel, ((top + y) * width + left) * perPixel + plane];
          for (let i = 0; i < rowLength; i++) samples[to + i * planes] = block[from + i];
        }
      }
    }
  }
  return samples;
}
