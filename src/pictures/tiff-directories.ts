const ENTRY_BYTES = 12;

/** Throws on a count or a chain of pages that UTIF would believe, and follow until memory runs out. */
export function checkDirectories(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  const littleEndian = view.getUint8(0) === 'I'.charCodeAt(0);
  const seen = new Set<number>();
  for (let start = view.getUint32(4, littleEndian); start !== 0;) {
    if (seen.has(start)) throw new Error('The pages form a loop');
    seen.add(start);
    const end = start + 2 + ENTRY_BYTES * view.getUint16(start, littleEndian);
    for (let entry = start + 2; entry < end; entry += ENTRY_BYTES) {
      if (view.getUint32(entry + 4, littleEndian) > bytes.byteLength) throw new Error('A tag is longer than the file');
    }
    start = view.getUint32(end, littleEndian);
  }
}
