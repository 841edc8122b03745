/** Each is well above real theses and posters, and is stated in docs/limits.md. */
export const LIMITS = {
  fileBytes: 1_000_000_000,
  pages: 5000,
  /** Of a picture file, a page of a TIFF, or a picture in a PDF. */
  picturePixels: 150_000_000,
  /** Of all the pictures in one figure or scanned page. */
  drawnPixels: 400_000_000,
  /** Larger artwork is scaled down to this, which every browser's canvas can hold. */
  cropPixels: 16_000_000,
  /** Likewise for its longer side. */
  cropSide: 32_767,
  /** What the streams of one PDF page may unpack to, beside the pixels of its pictures. */
  streamBytes: 200_000_000,
  /** Drawing steps on one PDF page. A letter counts as one, and a segment of a path as a quarter. */
  pageOperators: 2_000_000,
  /** Of an article's XML. */
  xmlBytes: 50_000_000,
  /** What all the entities in it may expand to. */
  entityCharacters: 1_000_000,
  /** Of all its tables, with the places that spans cover. */
  xmlTableCells: 1_000_000,
  archiveEntries: 10_000,
  /** What an archive may unpack to. */
  archiveBytes: 2_000_000_000,
  /** A worker that spends longer on one page or figure is taken to hang. */
  stepSeconds: 120,
};
