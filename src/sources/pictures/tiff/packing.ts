/** TIFF's own two ways to pack bytes. Each stops at `length` bytes, and gives fewer when the data ends early. */

const [CLEAR, END, FIRST_ENTRY] = [256, 257, 258];
const LONGEST_CODE = 12;
/** Where in the output each entry's bytes first stood. They end one byte into the next entry's. */
const starts = new Uint32Array(2 ** LONGEST_CODE + 1);

export function unpackLzw(packed: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(length);
  let [at, next] = [0, FIRST_ENTRY];
  for (let bit = 0, size = 9; at < length && bit + size <= 8 * packed.length;) {
    const byte = Math.floor(bit / 8);
    const window = (packed[byte] << 16) | (packed[byte + 1] << 8) | packed[byte + 2];
    const code = (window >> (24 - (bit & 7) - size)) & ((1 << size) - 1);
    bit += size;
    if (code === END) break;
    if (code >= next) throw new Error('An LZW code is used before it is defined.');
    if (code === CLEAR) next = FIRST_ENTRY;
    else {
      if (next < starts.length) starts[next++] = at;
      if (code < CLEAR) out[at++] = code;
      else for (let from = starts[code]; from <= starts[code + 1] && at < length;) out[at++] = out[from++];
    }
    size = Math.min(LONGEST_CODE, 32 - Math.clz32(next));
  }
  return out.subarray(0, at);
}

export function unpackBits(packed: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(length);
  let at = 0;
  for (let from = 0; at < length && from < packed.length - 1;) {
    const header = packed[from++];
    if (header > 128) out.fill(packed[from++], at, (at += 257 - header));
    else if (header < 128) {
      const run = packed.subarray(from, (from += header + 1)).subarray(0, length - at);
      out.set(run, at);
      at += run.length;
    }
  }
  return out.subarray(0, at);
}
