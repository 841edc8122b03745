/**
 * A JPEG has no checksum, and decoders paint damaged data as stripes without a word. But its codes must add up to just the
 * blocks that its frame holds, so they are followed without being decoded.
 */
import { readBand, readBlock, Scan, type Codes } from './jpeg-scan.ts';

const MARKER = { baseline: 0xc0, progressive: 0xc2, tables: 0xc4, end: 0xd9, scan: 0xda, interval: 0xdd };

interface Component {
  id: number;
  across: number;
  down: number;
  /** What the scans so far have given of it. */
  known?: Uint32Array;
}

interface Frame {
  width: number;
  height: number;
  isProgressive: boolean;
  components: Component[];
}

export function isDamagedJpeg(bytes: Uint8Array): boolean {
  const word = (at: number): number => (bytes[at] << 8) | bytes[at + 1];
  const tables = new Map<number, Codes>();
  let frame: Frame | undefined;
  let [at, interval, hasBegun] = [2, 0, false];
  while (bytes[at] === 0xff) {
    while (bytes[at + 1] === 0xff) at++;
    const [marker, segment] = [bytes[at + 1], bytes.subarray(at + 4, at + 2 + word(at + 2))];
    if (marker === MARKER.end) return false;
    if (marker >= MARKER.baseline && marker <= MARKER.progressive) {
      const components = Array.from({ length: segment[5] }, (_, i) => {
        const [id, sampling] = segment.subarray(6 + 3 * i);
        return { id, across: sampling >> 4, down: sampling & 15 };
      });
      frame = { height: word(at + 5), width: word(at + 7), isProgressive: marker === MARKER.progressive, components };
    } else if (marker === MARKER.tables) readTables(segment, tables);
    else if (marker === MARKER.interval) interval = word(at + 4);
    at += 2 + word(at + 2);
    if (marker !== MARKER.scan) continue;

    const scan = new Scan(bytes, at);
    const plan = frame?.height ? planOf(scan, segment, frame, tables) : null;
    if (!frame || !plan) return bytes.findLastIndex((byte, i) => byte === MARKER.end && bytes[i - 1] === 0xff) < at;
    if (!scan.addsUp(plan.units, interval || plan.units, plan.readUnit)) return true;
    if (!frame.isProgressive && segment[0] === frame.components.length) return false;
    [at, hasBegun] = [scan.at, true];
  }
  return hasBegun;
}

/** Null if the file relies on tables that it does not hold. */
function planOf(scan: Scan, header: Uint8Array, frame: Frame, tables: Map<number, Codes>) {
  const { width, height, isProgressive, components } = frame;
  const members = Array.from({ length: header[0] }, (_, i) => {
    const [id, choice] = header.subarray(1 + 2 * i);
    // Some writers give all components one id.
    const component = header[0] === components.length ? components[i] : components.find((it) => it.id === id);
    return component ? [{ component, first: tables.get(choice >> 4), others: tables.get(16 | (choice & 15)) }] : [];
  }).flat();
  if (!members.length) return null;
  // A unit is one block where a component has the scan to itself.
  const alone = members.length === 1 ? members[0].component : undefined;
  const count = (side: number, key: 'across' | 'down'): number =>
    Math.ceil((side * (alone?.[key] ?? 1)) / (8 * Math.max(...components.map((it) => it[key]))));
  const units = count(width, 'across') * count(height, 'down');
  if (!Number.isFinite(units)) return null;
  const [from, to, bits] = header.subarray(-3);
  const refines = bits >> 4 > 0;

  const readers = members.flatMap(({ component, first, others }) => {
    let read: ((unit: number) => unknown) | undefined;
    if (!isProgressive) read = first && others && (() => readBlock(scan, first, others));
    else if (from === 0) read = refines ? () => scan.take(1) : first && (() => scan.take(scan.symbol(first) & 15));
    else if (others) {
      const band = { from, to, refines, codes: others, known: (component.known ??= new Uint32Array(2 * units)) };
      read = (unit) => readBand(scan, band, unit);
    }
    return Array.from({ length: alone ? 1 : component.across * component.down }, () => read);
  });
  if (!readers.every((read) => read !== undefined)) return null;
  return { units, readUnit: (unit: number): void => readers.forEach((read) => read(unit)) };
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
