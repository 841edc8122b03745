/** Has the browser decode JPEGs wherever it can, which is several times faster than pdf.js's own decoder. */
import { imageMeta } from 'image-meta';
import { firstChannels } from '../../../core/pixels.ts';
import { limitCanvasPixels } from '../../../core/surface.ts';
import { drawRegion, pixelsOf } from '../../pictures/canvas.ts';
import { JpegStream, type Stream } from './internals.ts';
import { isDamagedJpeg } from './jpeg-check.ts';

/**
 * Stands in for the browser's `ImageDecoder`, whose results are video frames: Chromium keeps a copy of each one that is
 * drawn, even after its worker has ended. It also applies a JPEG's own colour profile, where the PDF's should count.
 */
class BitmapDecoder {
  static isTypeSupported = (): Promise<boolean> => Promise.resolve(true);
  private readonly source: { data: BufferSource };

  constructor(source: { data: BufferSource }) {
    this.source = source;
  }

  async decode(): Promise<{ image: ImageBitmap }> {
    return { image: await createImageBitmap(new Blob([this.source.data]), { colorSpaceConversion: 'none' }) };
  }

  close(): void {
    // The bitmap is the caller's.
  }
}
Object.assign(globalThis, { ImageDecoder: BitmapDecoder });

// pdf.js asks for the bare samples when a picture has a mask or a colour profile.
const { getImageData } = JpegStream.prototype;
JpegStream.prototype.getImageData = async function (length, options) {
  const { drawWidth: width, drawHeight: height } = this;
  const channels = length / (width * height);
  const isPlain = !this.forceRGB && !this.forceRGBA && (channels === 1 || channels === 3);
  const fitsCanvas = limitCanvasPixels(width * height) === width * height;
  const bitmap = isPlain && fitsCanvas ? await this.getTransferableImage() : null;
  const pixels =
    bitmap?.width === width && bitmap.height === height && pixelsOf(drawRegion(bitmap, [0, 0, width, height]));
  bitmap?.close();
  return pixels ? firstChannels(pixels, channels) : getImageData.call(this, length, options);
};

export const holdsDamagedJpeg = (stream: Stream): boolean =>
  stream instanceof JpegStream && isDamagedJpeg(stream.bytes);

/** The pixels that a JPEG's own header claims, whatever the PDF says of it. None for other streams. */
export function jpegPixels(stream: Stream): number {
  if (!(stream instanceof JpegStream)) return 0;
  try {
    const { width = 0, height = 0 } = imageMeta(stream.bytes);
    return width * height;
  } catch {
    return 0;
  }
}
