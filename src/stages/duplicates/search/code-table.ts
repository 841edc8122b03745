import { bitCount, KEY_BITS } from './codes.ts';

/** The table doubles its buckets to keep them about this short, so a look-up costs the same whatever its size. */
const BUCKET_LENGTH = 4;
const MIN_KEY_BITS = 4;
/** The least certain bits of a key are tried both ways. */
const DOUBTED_BITS = 4;
/** Codes that differ in more bits are unrelated. */
export const MAX_DISTANCE = 19;

/** The entries nearest to a code so far, nearest first. */
export class Nearest {
  readonly distances: Int32Array;
  readonly entries: Int32Array;
  readonly poses: Int32Array;

  constructor(count: number) {
    this.distances = new Int32Array(count);
    this.entries = new Int32Array(count);
    this.poses = new Int32Array(count);
  }

  clear(): void {
    this.distances.fill(MAX_DISTANCE + 1);
  }

  offer(distance: number, entry: number, pose: number): void {
    const { distances, entries, poses } = this;
    let i = distances.length - 1;
    for (; i > 0 && distances[i - 1] > distance; i--) {
      distances[i] = distances[i - 1];
      entries[i] = entries[i - 1];
      poses[i] = poses[i - 1];
    }
    distances[i] = distance;
    entries[i] = entry;
    poses[i] = pose;
  }
}

/** Codes by their first bits. Each carries an entry: a number that means something to the caller. */
export class CodeTable {
  /** Both words of each code, then its entry. */
  private buckets: Int32Array[] = [];
  private lengths = new Int32Array(0);
  private keyBits = 0;
  private count = 0;

  constructor() {
    this.rebuild(MIN_KEY_BITS);
  }

  add(low: number, high: number, entry: number): void {
    if (this.count > BUCKET_LENGTH << (this.keyBits + 1) && this.keyBits < KEY_BITS) this.rebuild(this.keyBits + 1);
    const key = low & (this.lengths.length - 1);
    const at = this.lengths[key];
    if (at === this.buckets[key].length) {
      const larger = new Int32Array(3 * Math.ceil(at / 2 + 4));
      larger.set(this.buckets[key]);
      this.buckets[key] = larger;
    }
    const bucket = this.buckets[key];
    bucket[at] = low;
    bucket[at + 1] = high;
    bucket[at + 2] = entry;
    this.lengths[key] += 3;
    this.count++;
  }

  /** Fills `changes` with the changes to a key that are worth trying: every set of its bits that lie closest to zero. */
  doubts(margins: Float32Array, changes: Int32Array): void {
    let taken = 0;
    for (let n = 0; n < DOUBTED_BITS; n++) {
      let weakest = -1;
      for (let bit = 0; bit < this.keyBits; bit++) {
        if (!((taken >> bit) & 1) && (weakest < 0 || margins[bit] < margins[weakest])) weakest = bit;
      }
      taken |= 1 << weakest;
      for (let i = 0; i < 1 << n; i++) changes[(1 << n) + i] = changes[i] | (1 << weakest);
    }
  }

  search(
    low: number,
    high: number,
    changes: Int32Array,
    pose: number,
    nearest: Nearest,
    admits: (entry: number) => boolean,
  ): void {
    const { buckets, lengths } = this;
    const last = nearest.distances.length - 1;
    let limit = nearest.distances[last];
    for (let probe = 0; probe < changes.length; probe++) {
      const key = (low ^ changes[probe]) & (lengths.length - 1);
      const bucket = buckets[key];
      for (let i = 0, end = lengths[key]; i < end; i += 3) {
        const steady = bitCount(low ^ bucket[i]);
        // The first word holds the steadier bits, so a true match has at most half of its differences there.
        if (2 * steady > limit) continue;
        const distance = steady + bitCount(high ^ bucket[i + 1]);
        if (distance >= limit || !admits(bucket[i + 2])) continue;
        nearest.offer(distance, bucket[i + 2], pose);
        limit = nearest.distances[last];
      }
    }
  }

  private rebuild(keyBits: number): void {
    const { buckets, lengths } = this;
    this.buckets = Array<Int32Array>(1 << keyBits).fill(new Int32Array(0));
    this.lengths = new Int32Array(1 << keyBits);
    this.keyBits = keyBits;
    this.count = 0;
    for (const [key, bucket] of buckets.entries()) {
      for (let i = 0; i < lengths[key]; i += 3) this.add(bucket[i], bucket[i + 1], bucket[i + 2]);
    }
  }
}

export const newDoubts = (): Int32Array => new Int32Array(1 << DOUBTED_BITS);
