const ENTRY_BYTES = 12;
/** The tags that say how a page's pixels are stored. */
const NEEDED = new Set([
  254, 256, 257, 258, 259, 262, 266, 273, 274, 277, 278, 279, 284, 292, 317, 320, 322, 323, 324, 325, 338, 339, 347,
  513, 514, 515, 519, 520, 521, 530,
]);
/** Tag 0, with no values of type 1. */
const BLANK_ENTRY = { tag: 0, type: 1, count: 0 };
/** More than the strips of the longest document. */
const MAX_VALUES = 10_000_000;

/**
 * UTIF believes every count, and follows every pointer to EXIF data or a maker's notes, until memory runs out. This
 * blanks all tags but the needed ones, in place, and throws on a count or a chain of pages that cannot be right.
 */
export function pruneDirectories(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  const littleEndian = view.getUint8(0) === 'I'.charCodeAt(0);
  const seen = new Set<number>();
  let values = 0;
  for (let start = view.getUint32(4, littleEndian); start !== 0;) {
    if (seen.has(start)) throw new Error('The pages form a loop');
    seen.add(start);
    const end = start + 2 + ENTRY_BYTES * view.getUint16(start, littleEndian);
    for (let entry = start + 2; entry < end; entry += ENTRY_BYTES) {
      if (!NEEDED.has(view.getUint16(entry, littleEndian))) {
        view.setUint16(entry, BLANK_ENTRY.tag, littleEndian);
        view.setUint16(entry + 2, BLANK_ENTRY.type, littleEndian);
        view.setUint32(entry + 4, BLANK_ENTRY.count, littleEndian);
      }
      const count = view.getUint32(entry + 4, littleEndian);
      values += 1 + count;
      if (count > bytes.byteLength || values > MAX_VALUES) throw new Error('A tag is too long');
    }
    start = view.getUint32(end, littleEndian);
  }
}
