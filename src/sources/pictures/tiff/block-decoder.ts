/** Unpacks a TIFF's strips and tiles. The decoders of geotiff.js know no fax, no order of bits and no limit. */
import { BaseDecoder, getDecoder, type GeoTIFFImage } from 'geotiff';
import { imageMeta } from 'image-meta';
import { downloaded } from '../../../core/errors.ts';
import { inflateAtMost } from '../raster/inflate.ts';
import { unpackBits, unpackLzw } from './packing.ts';
import { COMPRESSION, numberIn } from './tags.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export interface Block {
  page: GeoTIFFImage;
  rows: number;
  /** In bytes, once unpacked. */
  length: number;
}

const LOWEST_BIT_FIRST = 2;
const FLOAT_PREDICTOR = 3;
/** A JPEG is made of squares of up to this side. */
const JPEG_UNIT = 16;
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) =>
  parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2),
);

/** A last strip may be filled up to the size of the others. */
const inflate = (bytes: Bytes, { page, rows, length }: Block): Bytes =>
  inflateAtMost(bytes, (length / rows) * page.getTileHeight());
const fax = async (bytes: Bytes, block: Block): Promise<Bytes> =>
  (await downloaded(import('./fax.ts'))).unpackFax(bytes, block.page, block.rows);

const UNPACKERS: Record<number, (bytes: Bytes, block: Block) => Bytes | Promise<Bytes>> = {
  [COMPRESSION.none]: (bytes) => bytes,
  [COMPRESSION.huffman]: fax,
  [COMPRESSION.fax3]: fax,
  [COMPRESSION.fax4]: fax,
  [COMPRESSION.lzw]: (bytes, { length }) => unpackLzw(bytes, length),
  [COMPRESSION.jpeg]: unpackJpeg,
  [COMPRESSION.deflate]: inflate,
  [COMPRESSION.oldDeflate]: inflate,
  [COMPRESSION.packBits]: (bytes, { length }) => unpackBits(bytes, length),
};

export const isKnownCompression = (compression: number): boolean => compression in UNPACKERS;

/** Gives samples in this machine's byte order. The base class then undoes the predictor. */
export class BlockDecoder extends BaseDecoder {
  readonly #block: Block;

  constructor(page: GeoTIFFImage, rows: number, perPixel: number) {
    const [tileWidth, bits] = [page.getTileWidth(), page.getBitsPerSample()];
    const predictor = numberIn(page, 'Predictor') ?? 1;
    const bitsPerSample = Array<number>(perPixel).fill(bits);
    super({ tileWidth, tileHeight: rows, predictor, bitsPerSample, planarConfiguration: 1 });
    this.#block = { page, rows, length: rows * Math.ceil((tileWidth * perPixel * bits) / 8) };
  }

  override async decodeBlock(buffer: ArrayBuffer): Promise<ArrayBuffer> {
    const { page, length } = this.#block;
    const compression = numberIn(page, 'Compression') ?? COMPRESSION.none;
    const isMirrored = numberIn(page, 'FillOrder') === LOWEST_BIT_FIRST && compression !== COMPRESSION.jpeg;
    const packed = isMirrored ? new Uint8Array(buffer).map((byte) => MIRRORED[byte]) : new Uint8Array(buffer);
    const bytes = await UNPACKERS[compression](packed, this.#block);
    if (bytes.length < length) throw new Error('A strip is cut off.');
    const sampleBytes = page.getBitsPerSample() / 8;
    const hasByteOrder = [2, 4, 8].includes(sampleBytes) && this.parameters.predictor !== FLOAT_PREDICTOR;
    if (hasByteOrder && !page.littleEndian) swapBytes(bytes, sampleBytes);
    return bytes.buffer.byteLength === length ? bytes.buffer : bytes.slice(0, length).buffer;
  }
}

function swapBytes(bytes: Bytes, size: number): void {
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

async function unpackJpeg(bytes: Bytes, { page }: Block): Promise<Bytes> {
  checkJpegSize(bytes, page.getTileWidth(), page.getTileHeight());
  const parameters = { JPEGTables: page.fileDirectory.getValue('JPEGTables') };
  const decoder = await downloaded(getDecoder(COMPRESSION.jpeg, parameters as never));
  return new Uint8Array((await decoder.decodeBlock(bytes.buffer)) as ArrayBuffer);
}

export function checkJpegSize(jpeg: Uint8Array, width: number, mostHeight: number): void {
  const size = imageMeta(jpeg);
  if (size.width !== width || Number(size.height) > mostHeight + JPEG_UNIT) throw new Error('A JPEG does not fit.');
}
