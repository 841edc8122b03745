/** The parts of pdf.js's parser that Figlens adapts. build/pdfjs-internals.ts exports them. */
// @ts-expect-error: pdf.js ships no types for its parser.
import * as parser from 'pdfjs-dist/legacy/build/pdf.worker.mjs';

/** A decoded picture as the renderer takes it: with either `data` or `bitmap`. */
export interface Decoded {
  width: number;
  height: number;
  kind?: number;
  data: Uint8Array | Uint8ClampedArray | null;
  bitmap?: ImageBitmap;
}

export interface Stream {
  dict: { get(...keys: string[]): unknown };
  /** The stream that it decodes. */
  stream: Stream;
  isAsync: boolean;
  buffer: Uint8Array;
  bufferLength: number;
  eof: boolean;
  /** The bits that the Flate decoder has read but not yet used, and their count. */
  codeBuf: number;
  codeSize: number;
  reset(): void;
  readBlock: (this: Stream) => void;
  peekBytes(length: number): Uint8Array;
  getBytes(length?: number): Uint8Array<ArrayBuffer>;
  getImageData: (this: never, length: number, options: unknown) => Promise<ArrayLike<number>>;
  asyncGetBytes(): Promise<Uint8Array<ArrayBuffer> | null>;
  ensureBuffer: (this: Stream, length: number) => Uint8Array;
  asyncGetBytesFromDecompressionStream: (
    this: Stream,
    format: CompressionFormat,
  ) => Promise<{ decompressed: Uint8Array | null; compressed: Uint8Array }>;
}

interface Jpeg extends Stream {
  bytes: Uint8Array;
  drawWidth: number;
  drawHeight: number;
  forceRGB: boolean;
  forceRGBA: boolean;
  /** Null for a JPEG that browsers cannot decode. */
  getTransferableImage(): Promise<ImageBitmap | null>;
  getImageData: (this: Jpeg, length: number, options: unknown) => Promise<Uint8ClampedArray>;
}

export interface ColourSpace {
  name: string;
  numComps: number;
  getRgb(colour: number[], offset: number): Uint8ClampedArray;
  /** Converts `count` pixels. With a `gap` of 1, it leaves room for alpha. */
  getRgbBuffer: (
    this: ColourSpace,
    ...args: [
      from: Uint8Array,
      fromStart: number,
      count: number,
      to: Uint8ClampedArray,
      toStart: number,
      bits: number,
      gap: number,
    ]
  ) => void;
}

export interface Image {
  image: Stream;
  colorSpace?: ColourSpace;
  smask?: Image;
  /** An array is a range of colours to leave out. */
  mask?: Image | number[];
  width: number;
  height: number;
  numComps: number;
  bpc: number;
  drawWidth: number;
  drawHeight: number;
  createImageData: (this: Image, forceRgba: boolean, asBitmap: boolean) => Promise<Decoded>;
}

interface Preprocessor {
  /** Is given every operator of a page, its forms and its patterns, before anything is made of it. */
  preprocessCommand: (this: Preprocessor, operator: number, args: unknown[] | null) => void;
}

export interface ParsedGlyph {
  originalCharCode: number;
  /** What it is drawn as, in the font that pdf.js builds. */
  fontChar: string;
  /** Its code, where the font names no character. */
  unicode: string;
  width: number;
  isSpace: boolean;
  isInFont: boolean;
  vmetric?: number[];
  /** Drawn apart from the letter, if it has one. */
  accent: unknown;
  operatorListId?: string;
}

export interface ParsedFont {
  name: string;
  /** Absent if the font is not in the file. */
  data?: Uint8Array;
  composite: boolean;
  fontMatrix?: number[];
  differences: Map<number, string>;
  defaultEncoding: string[];
  toUnicode: { get(code: number): string | number; forEach(use: (code: number) => void): void };
  /** Parses the font when it is first read. */
  renderer: { cmap: unknown; glyphs: Uint8Array[]; compileGlyph(program: Uint8Array, id: number): ArrayLike<number> };
  /** Of a Type 3 font, by `operatorListId`. */
  charProcOperatorList?: Map<string, { fnArray: number[]; argsArray: unknown[][] }>;
  exportData: (this: ParsedFont) => { extra: object };
  _charToGlyph: (this: ParsedFont, code: number, isSpace?: boolean) => ParsedGlyph;
}

export const {
  WorkerMessageHandler,
  PDFImage,
  GlobalImageCache,
  DecodeStream,
  FlateStream,
  PredictorStream,
  Stream,
  onWarning,
  JpegStream,
  EvaluatorPreprocessor,
  ColorSpaceUtils,
  IccColorSpace,
  Page,
  Font,
  IdentityToUnicodeMap,
  lookupCmap,
  getGlyphsUnicode,
} = parser as {
  WorkerMessageHandler: { initializeFromPort(port: EventTarget): void };
  PDFImage: {
    prototype: Image;
    createMask: (stencil: { image: Stream; isOffscreenCanvasSupported: boolean }) => Promise<Decoded>;
  };
  GlobalImageCache: { NUM_PAGES_THRESHOLD: number };
  DecodeStream: { prototype: Stream };
  FlateStream: { new (): Stream; prototype: Stream };
  PredictorStream: { prototype: Stream };
  Stream: new (bytes: Uint8Array) => Stream;
  onWarning: (listener: (message: string) => void) => void;
  JpegStream: { new (): Jpeg; prototype: Jpeg };
  EvaluatorPreprocessor: { prototype: Preprocessor };
  ColorSpaceUtils: { rgb: ColourSpace };
  IccColorSpace: { prototype: ColourSpace };
  Page: { prototype: object };
  Font: { prototype: ParsedFont };
  IdentityToUnicodeMap: new () => { firstChar: number };
  lookupCmap: (cmap: unknown, fontChar: string) => { glyphId: number };
  getGlyphsUnicode: () => Partial<Record<string, number>>;
};
