/** pdf.js decodes every picture of a page as it parses it. Here each waits until something is drawn that shows it. */
import { ImageKind } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { free } from '../../../core/free.ts';
import { LIMITS } from '../../../core/limits.ts';
import { limitCanvasPixels } from '../../../core/surface.ts';
import { withAllowance } from './allowance.ts';
import { plainest } from './colour-profiles.ts';
import { meetsDamage } from './damage.ts';
import {
  FlateStream,
  GlobalImageCache,
  JpegStream,
  PDFImage,
  PredictorStream,
  Stream,
  type Decoded,
  type Image,
} from './internals.ts';
import { holdsDamagedJpeg, jpegPixels } from './jpeg.ts';

/** pdf.js scales a larger picture down as it decodes it. */
export const maxDecodedPixels = (): number => limitCanvasPixels(64e6);
/** A small picture may be painted many times over, as the markers of a chart are. */
const SMALL_PIXELS = 250_000;
/** A picture's samples pass through up to two buffers, each of up to twice their size. */
const UNPACKING = 4;

interface Size {
  width: number;
  height: number;
}

interface Source {
  /** Its colours, and any mask. */
  layers: Pick<Image, 'image' | 'width' | 'height' | 'numComps' | 'bpc'>[];
  decode: () => Promise<Decoded>;
}

const pixelsIn = ({ width, height }: Size): number => width * height;

/** The renderer sees one clear pixel until the picture is decoded. */
export class DeferredPicture implements Decoded {
  width = 1;
  height = 1;
  kind = ImageKind.RGBA_32BPP;
  data: Decoded['data'] = Uint8Array.of(255, 255, 255, 0);
  bitmap?: Decoded['bitmap'];
  isDamaged = false;
  isStencil = false;
  /** Dropped once used, since the streams keep what they have unpacked. */
  #source: Source | null;
  #pixels?: number;
  readonly size: Size;

  constructor(size: Size, source: Source) {
    this.size = size;
    this.#source = source;
  }

  /** What decoding it makes. */
  get pixels(): number {
    const layers = this.#source?.layers ?? [];
    return (this.#pixels ??= Math.max(pixelsIn(this.size), ...layers.map(({ image }) => jpegPixels(image))));
  }

  /** The memory that it holds now. */
  get bytes(): number {
    return this.data?.length ?? 4 * pixelsIn(this);
  }

  /** Nothing may draw it afterwards. */
  release(): void {
    if (!this.#source && this.data && this.bytes > SMALL_PIXELS) free(this.data);
    this.data = null;
  }

  async decode(): Promise<void> {
    if (!this.#source) return;
    const { layers, decode } = this.#source;
    this.#source = null;
    const bytes = layers.reduce((sum, layer) => sum + (pixelsIn(layer) * layer.numComps * layer.bpc) / 8, 0);
    try {
      const work = async (): Promise<void> => {
        this.isDamaged = layers.some(({ image }) => holdsDamagedJpeg(image));
        Object.assign(this, await decode());
      };
      if (await meetsDamage(() => withAllowance(work, UNPACKING * bytes))) this.isDamaged = true;
    } catch {
      this.isDamaged = true;
    }
  }
}

const { createImageData } = PDFImage.prototype;
PDFImage.prototype.createImageData = function (forceRgba, asBitmap) {
  // Small inline pictures go straight into the list of operators.
  if (forceRgba) return createImageData.call(this, forceRgba, asBitmap);
  const size = { width: this.drawWidth, height: this.drawHeight };
  const layers = [this, this.smask, this.mask].flatMap((part) => (part && 'image' in part ? [part] : []));
  // A bitmap is one more copy of the pixels, but only that way are JPEGs fast and large pictures scaled down.
  const wantsBitmap =
    this.image instanceof JpegStream || pixelsIn(size) < SMALL_PIXELS || pixelsIn(size) > maxDecodedPixels();
  const decode = (): Promise<Decoded> => {
    this.colorSpace &&= plainest(this.colorSpace);
    return createImageData.call(this, false, wantsBitmap);
  };
  return Promise.resolve(new DeferredPicture(size, { layers, decode }));
};

const { createMask } = PDFImage;
PDFImage.createMask = (stencil) => {
  const { image, isOffscreenCanvasSupported: isOutsideFont } = stencil;
  const size = { width: Number(image.dict.get('W', 'Width')), height: Number(image.dict.get('H', 'Height')) };
  // The parser itself needs the pixels of a glyph, and turns a single pixel into a rectangle.
  if (!isOutsideFont || pixelsIn(size) === 1) return createMask(stencil);
  const decode = (): Promise<Decoded> =>
    createMask({ image, isOffscreenCanvasSupported: pixelsIn(size) > maxDecodedPixels() });
  const picture = new DeferredPicture(size, { layers: [{ ...size, image, numComps: 1, bpc: 1 }], decode });
  picture.isStencil = true;
  // The parser copies a stencil's size into its operator, and the renderer makes a canvas that large.
  return Promise.resolve(pixelsIn(size) > LIMITS.picturePixels ? picture : Object.assign(picture, size));
};

// pdf.js has the browser unpack a picture, but not one that was filtered as in a PNG.
PredictorStream.prototype.getImageData = async function (this: Stream, length) {
  const isUnread = this.stream instanceof FlateStream && !this.bufferLength;
  const unpacked = isUnread && (await this.stream.asyncGetBytes());
  if (unpacked) this.stream = new Stream(unpacked);
  return this.getBytes(length);
};

// A picture that several pages share would be kept for the whole document.
GlobalImageCache.NUM_PAGES_THRESHOLD = Infinity;
