/** Each is well above real theses and posters, and is stated in docs/limits.md. */
export const LIMITS = {
  fileBytes: 1_000_000_000,
  pages: 5000,
  /** Of a picture file, or of one page of a TIFF. */
  picturePixels: 150_000_000,
  /** Larger artwork is scaled down to this, which every browser's canvas can hold. */
  cropPixels: 16_000_000,
  /** A worker that spends longer on one page or figure is taken to hang. */
  stepSeconds: 120,
};
