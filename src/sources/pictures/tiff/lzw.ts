const [CLEAR, END] = [256, 257];
const LONGEST_CODE = 12;

/** Whether every code of a TIFF's LZW strip is defined by the time it is used. UTIF loops for ever on one that is not. */
export function isSoundLzw(strip: Uint8Array): boolean {
  let highest = END;
  for (let bit = 0, length = 9; bit + length <= 8 * strip.length;) {
    const byte = bit >>> 3;
    const window = (strip[byte] << 16) | (strip[byte + 1] << 8) | strip[byte + 2];
    const code = (window >> (24 - (bit & 7) - length)) & ((1 << length) - 1);
    if (code === END) break;
    if (code > highest) return false;
    bit += length;
    highest = code === CLEAR ? END : highest + 1;
    // TIFF lengthens its codes one entry early.
    length = Math.min(LONGEST_CODE, 32 - Math.clz32(highest + 1));
  }
  return true;
}
