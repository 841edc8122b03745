import { inflateSync } from 'fflate';

const ZLIB_HEADER_BYTES = 2;

/** Throws past `most` bytes. The browser's own inflater refuses the padding that some writers leave after the data. */
export function inflateAtMost(zlib: Uint8Array, most: number): Uint8Array<ArrayBuffer> {
  const bytes = inflateSync(zlib.subarray(ZLIB_HEADER_BYTES), { out: new Uint8Array(most + 1) });
  if (bytes.length > most) throw new RangeError('It unpacks to more than it should hold.');
  return bytes;
}
