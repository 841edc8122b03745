import type { GeoTIFFImage } from 'geotiff';

export const COMPRESSION = {
  none: 1,
  huffman: 2,
  fax3: 3,
  fax4: 4,
  lzw: 5,
  oldJpeg: 6,
  jpeg: 7,
  deflate: 8,
  packBits: 32773,
  oldDeflate: 32946,
};

const TAGS = {
  NewSubfileType: 254,
  BitsPerSample: 258,
  Compression: 259,
  PhotometricInterpretation: 262,
  FillOrder: 266,
  StripOffsets: 273,
  Orientation: 274,
  T4Options: 292,
  Predictor: 317,
  ColorMap: 320,
  ExtraSamples: 338,
  JPEGInterchangeFormat: 513,
};

type Tag = keyof typeof TAGS;

/** A tag's values, or none. */
export function numbersIn(page: GeoTIFFImage, tag: Tag): number[] {
  const value = page.fileDirectory.getValue(TAGS[tag] as never) as number | ArrayLike<number> | undefined;
  return typeof value === 'number' ? [value] : Array.from(value ?? []);
}

export const numberIn = (page: GeoTIFFImage, tag: Tag): number | undefined => numbersIn(page, tag).at(0);

/** Fax software leaves the depth out, since 1 is the default. geotiff.js has no default. */
export function supplyDepth({ fileDirectory }: GeoTIFFImage): void {
  if (!fileDirectory.hasTag(TAGS.BitsPerSample)) fileDirectory.actualizedFields.set(TAGS.BitsPerSample, [1]);
}
