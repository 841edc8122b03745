import { downloaded } from '../../../core/errors.ts';

const CHUNKS_AT = 12;
const textOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

/** Some browsers turn a WebP by its EXIF data and others do not, so this also hides that data from them, in place. */
export async function takeWebpOrientation(bytes: Uint8Array<ArrayBuffer>): Promise<number> {
  const view = new DataView(bytes.buffer);
  for (let at = CHUNKS_AT, length; at + 8 <= bytes.length; at += 8 + length + (length % 2)) {
    length = view.getUint32(at + 4, true);
    if (textOf(bytes.subarray(at, at + 4)) !== 'EXIF') continue;
    bytes.set(new TextEncoder().encode('JUNK'), at);
    const chunk = bytes.subarray(at + 8, at + 8 + length);
    // EXIF data is a TIFF without pixels, which some writers leave JPEG's prefix on.
    return orientationIn(chunk.slice(textOf(chunk.subarray(0, 4)) === 'Exif' ? 6 : 0).buffer);
  }
  return 1;
}

async function orientationIn(exif: ArrayBuffer): Promise<number> {
  const { fromArrayBuffer } = await downloaded(import('geotiff'));
  try {
    const { fileDirectory } = await (await fromArrayBuffer(exif)).getImage();
    return Number((await fileDirectory.loadValue('Orientation')) ?? 1);
  } catch {
    // Viewers show a picture whatever state its notes are in.
    return 1;
  }
}
