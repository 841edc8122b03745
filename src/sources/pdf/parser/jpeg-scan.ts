/** Follows the codes of one scan of a JPEG, without decoding them. */

/** In bytes, the most padding that writers leave after the last block. */
const PADDING = 16;

/** By the next 16 bits: the length of their code in the high byte, and its symbol in the low. Zero for no code. */
export type Codes = Uint16Array;

export class Scan {
  readonly #data: Uint8Array;
  /** The next byte to be read. */
  at: number;
  /** Set by whoever meets what no writer would have written. */
  isBroken = false;
  /** How many more blocks have nothing new in this scan. */
  idle = 0;
  #bits = 0;
  #held = 0;
  /** The bytes made up at a marker or at the end, so that there are always 16 bits to look at. */
  #missing = 0;

  constructor(data: Uint8Array, at: number) {
    [this.#data, this.at] = [data, at];
  }

  take(count: number): number {
    if (this.#held < count) this.#fill();
    return (this.#bits >> (this.#held -= count)) & ((1 << count) - 1);
  }

  symbol(codes: Codes): number {
    if (this.#held < 16) this.#fill();
    const code = codes[(this.#bits >> (this.#held - 16)) & 0xffff];
    if (!code) this.isBroken = true;
    this.#held -= code >> 8;
    return code & 255;
  }

  /** Whether the codes make just so many units, with a marker after each `interval`. It ends at the last marker. */
  addsUp(units: number, interval: number, readUnit: (unit: number) => void): boolean {
    for (let unit = 1; unit <= units; unit++) {
      readUnit(unit - 1);
      if (this.isBroken || 8 * this.#missing > this.#held) return false;
      if (unit % interval && unit < units) continue;
      if (this.idle || !this.#skipPadding()) return false;
      if (unit < units) [this.at, this.#held, this.#missing] = [this.at + 2, 0, 0];
    }
    return true;
  }

  #fill(): void {
    const data = this.#data;
    for (; this.#held < 16; this.#held += 8) {
      const byte = data[this.at];
      if (this.at >= data.length || (byte === 0xff && data[this.at + 1] !== 0)) this.#missing++;
      else this.at += byte === 0xff ? 2 : 1;
      // Spent bits are dropped, so that the number stays a small integer.
      this.#bits = ((this.#bits & 0xffff) << 8) | (this.#missing ? 0 : byte);
    }
  }

  #skipPadding(): boolean {
    const [data, start] = [this.#data, this.at];
    const isMarker = (at: number): boolean => data[at] === 0xff && data[at + 1] !== 0 && data[at + 1] !== 0xff;
    while (this.at < data.length && !isMarker(this.at)) this.at++;
    const rest = data.subarray(start, this.at);
    return rest.length <= PADDING || rest.subarray(2).every((byte) => byte === rest[2]);
  }
}

/** A block with all its coefficients. */
export function readBlock(scan: Scan, first: Codes, others: Codes): void {
  scan.take(scan.symbol(first) & 15);
  for (let index = 1; index < 64;) {
    const symbol = scan.symbol(others);
    if (!symbol) return;
    scan.take(symbol & 15);
    index += (symbol >> 4) + 1;
    if (index > 64) scan.isBroken = true;
  }
}

/** Some of the coefficients, in a progressive JPEG. */
export interface Band {
  from: number;
  to: number;
  codes: Codes;
  /** Whether an earlier scan has given their higher bits. */
  refines: boolean;
  /** 64 bits for each block, set where a coefficient is not zero: each of those takes one bit to refine. */
  known: Uint32Array;
}

export function readBand(scan: Scan, { from, to, codes, refines, known }: Band, block: number): void {
  let index = from;
  const passZeros = (zeros: number): void => {
    if (!refines) index += zeros;
    for (; refines && index <= to; index++) {
      if ((known[2 * block + (index >> 5)] >>> index) & 1) scan.take(1);
      else if (zeros-- === 0) return;
    }
  };
  for (; !scan.idle && index <= to; index++) {
    const symbol = scan.symbol(codes);
    const [zeros, size] = [symbol >> 4, symbol & 15];
    if (!size && zeros < 15) {
      scan.idle = (1 << zeros) + scan.take(zeros);
      break;
    }
    scan.take(size);
    passZeros(zeros);
    if (size && index > to) scan.isBroken = true;
    else if (size) known[2 * block + (index >> 5)] |= 1 << index;
  }
  if (!scan.idle) return;
  passZeros(64);
  scan.idle--;
}
