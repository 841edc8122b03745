import type { GeoTIFFImage } from 'geotiff';
// @ts-expect-error: pdf.js ships no types for its decoders.
import { Jbig2Image } from 'pdfjs-dist/legacy/image_decoders/pdf.image_decoders.mjs';
import { assetUrl } from '../../../core/assets.ts';
import { COMPRESSION, numberIn } from './tags.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** One module of pdf.js decodes both JBIG2 and fax. */
const decoder = Jbig2Image as {
  setOptions(options: object): void;
  instance: { decode(bytes: Bytes, width: number, height: number, globals: null, fax: object): Promise<Bytes> };
};
decoder.setOptions({ useWasm: true, useWorkerFetch: true, wasmUrl: assetUrl('pdfjs/wasm/') });

export function unpackFax(bytes: Bytes, page: GeoTIFFImage, rows: number): Promise<Bytes> {
  const [compression, columns] = [numberIn(page, 'Compression'), page.getTileWidth()];
  const isTwoDimensional = compression === COMPRESSION.fax3 && (numberIn(page, 'T4Options') ?? 0) % 2 === 1;
  return decoder.instance.decode(bytes, columns, rows, null, {
    K: compression === COMPRESSION.fax4 ? -1 : Number(isTwoDimensional),
    EndOfLine: compression === COMPRESSION.fax3,
    EncodedByteAlign: compression === COMPRESSION.huffman,
    BlackIs1: true,
    Columns: columns,
    Rows: rows,
  });
}
