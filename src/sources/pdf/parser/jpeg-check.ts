/**
 * A JPEG has no checksum, and decoders paint damaged data as stripes without a word. But its codes must add up to just the
 * blocks that its frame holds, so they are followed without being decoded.
 */

const MARKER = { baseline: 0xc0, extended: 0xc1, tables: 0xc4, end: 0xd9, scan: 0xda, interval: 0xdd };
/** In bytes, the most padding that writers leave after the last block. */
const PADDING = 16;

interface Component {
  id: number;
  across: number;
  down: number;
}

/** By the next 16 bits: the length of their code in the high byte, and its symbol in the low. Zero for no code. */
type Codes = Uint16Array;

/** A progressive JPEG is checked only for its end. */
export function isDamagedJpeg(bytes: Uint8Array): boolean {
  const word = (at: number): number => (bytes[at] << 8) | bytes[at + 1];
  const tables = new Map<number, Codes>();
  let [width, height, interval] = [0, 0, 0];
  let components: Component[] = [];
  for (let at = 2; bytes[at] === 0xff; at += 2 + word(at + 2)) {
    while (bytes[at + 1] === 0xff) at++;
    const segment = bytes.subarray(at + 4, at + 2 + word(at + 2));
    const marker = bytes[at + 1];
    if (marker === MARKER.baseline || marker === MARKER.extended) {
      [height, width] = [word(at + 5), word(at + 7)];
      components = Array.from({ length: segment[5] }, (_, i) => {
        const [id, sampling] = segment.subarray(6 + 3 * i);
        return { id, across: sampling >> 4, down: sampling & 15 };
      });
    } else if (marker === MARKER.tables) readTables(segment, tables);
    else if (marker === MARKER.interval) interval = word(at + 4);
    else if (marker === MARKER.scan) {
      const data = bytes.subarray(at + 4 + segment.length);
      const blocks = height && segment[0] === components.length ? blocksOfUnit(segment, components, tables) : null;
      if (!blocks) return data.findLastIndex((byte, i) => byte === MARKER.end && data[i - 1] === 0xff) < 0;
      const side = (key: 'across' | 'down'): number =>
        components.length > 1 ? 8 * Math.max(...components.map((component) => component[key])) : 8;
      const units = Math.ceil(width / side('across')) * Math.ceil(height / side('down'));
      return !addsUp(data, blocks, units, interval || units);
    }
  }
  return false;
}

function readTables(segment: Uint8Array, tables: Map<number, Codes>): void {
  for (let at = 0; at + 17 <= segment.length;) {
    const codes = new Uint16Array(1 << 16);
    tables.set(segment[at], codes);
    const counts = segment.subarray(at + 1, (at += 17));
    let next = 0;
    for (const [i, count] of counts.entries()) {
      for (let k = 0; k < count; k++) codes.fill(((i + 1) << 8) | segment[at++], next, (next += 1 << (15 - i)));
    }
  }
}

/** The two tables of each block in a unit. Null if the file relies on tables that it does not hold. */
function blocksOfUnit(scan: Uint8Array, components: Component[], tables: Map<number, Codes>): Codes[][] | null {
  const blocks = components.flatMap(({ across, down }, i) => {
    const choice = scan[2 + 2 * i];
    const pair = [choice >> 4, 16 | (choice & 15)].flatMap((id) => tables.get(id) ?? []);
    return Array.from({ length: components.length > 1 ? across * down : 1 }, () => pair);
  });
  return blocks.length && blocks.every((pair) => pair.length === 2) ? blocks : null;
}

function addsUp(data: Uint8Array, blocks: Codes[][], units: number, interval: number): boolean {
  // `missing` counts the bytes made up at a marker or at the end, so that there are always 16 bits to look at.
  let [at, bits, held, missing] = [0, 0, 0, 0];
  for (let unit = 1; unit <= units; unit++) {
    for (const pair of blocks) {
      for (let index = 0, skip = 0; index < 64 || skip;) {
        for (; held < 16; held += 8) {
          const byte = data[at];
          if (at >= data.length || (byte === 0xff && data[at + 1] !== 0)) missing++;
          else at += byte === 0xff ? 2 : 1;
          bits = (bits << 8) | (missing ? 0 : byte);
        }
        if (skip) {
          held -= skip;
          skip = 0;
          continue;
        }
        const code = pair[index && 1][(bits >> (held - 16)) & 0xffff];
        if (!code) return false;
        held -= code >> 8;
        skip = code & 15;
        index = index && !(code & 255) ? 64 : index + ((code >> 4) & 15) + 1;
        if (index > 64) return false;
      }
    }
    if (8 * missing > held) return false;
    if (unit % interval && unit < units) continue;
    const start = at;
    while (at < data.length && !(data[at] === 0xff && data[at + 1] !== 0 && data[at + 1] !== 0xff)) at++;
    const rest = data.subarray(start, at);
    if (rest.length > PADDING && rest.subarray(2).some((byte) => byte !== rest[2])) return false;
    [at, held, missing] = [at + 2, 0, 0];
  }
  return true;
}
