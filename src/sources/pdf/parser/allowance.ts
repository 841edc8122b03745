/**
 * Bounds what pdf.js's parser unpacks and lists: a file of a few kilobytes can ask it for gigabytes. The parser passes
 * over errors, so one allowance is kept for the thread and is looked at when the work is done.
 */
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { InputError } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { unpack } from '../../../core/unpack.ts';
import { DecodeStream, EvaluatorPreprocessor } from './internals.ts';

let left = { bytes: Infinity, operators: Infinity };

function check(): void {
  if (left.bytes < 0) {
    throw new InputError(
      `Its data unpacks to more than the limit of ${LIMITS.streamBytes / 1e6} MB. Save it again with smaller contents.`,
    );
  }
  if (left.operators < 0) {
    throw new InputError(
      `It has more than the limit of ${LIMITS.pageOperators / 1e6} million drawing steps. Save it as a picture.`,
    );
  }
}

function spend(what: keyof typeof left, amount: number): void {
  left[what] -= amount;
  check();
}

/** Calls must not overlap. `moreBytes` are allowed on top of the limit. */
export async function withAllowance<T>(work: () => Promise<T>, moreBytes = 0): Promise<T> {
  left = { bytes: LIMITS.streamBytes + moreBytes, operators: LIMITS.pageOperators };
  try {
    return await work().finally(check);
  } finally {
    left = { bytes: Infinity, operators: Infinity };
  }
}

/** A segment of a path takes this share of the memory of other steps. */
const SEGMENT = 0.25;

const { preprocessCommand } = EvaluatorPreprocessor.prototype;
EvaluatorPreprocessor.prototype.preprocessCommand = function (operator, args) {
  const isSegment = operator >= OPS.moveTo && operator <= OPS.rectangle;
  spend('operators', isSegment ? SEGMENT : Math.max(1, lettersIn(args?.at(-1))));
  preprocessCommand.call(this, operator, args);
};

function lettersIn(operand: unknown): number {
  if (typeof operand === 'string') return operand.length;
  return Array.isArray(operand) ? operand.reduce((sum: number, item) => sum + (lettersIn(item) || SEGMENT), 0) : 0;
}

const { ensureBuffer } = DecodeStream.prototype;
DecodeStream.prototype.ensureBuffer = function (length) {
  const held = this.buffer.length;
  // The buffer at least doubles.
  if (length > held) spend('bytes', Math.max(length - held, held));
  return ensureBuffer.call(this, length);
};

/** Null sends a damaged stream on to pdf.js's own decoder, which gives what it can. */
DecodeStream.prototype.asyncGetBytesFromDecompressionStream = async function (format) {
  const source = this.stream;
  source.reset();
  const compressed = (source.isAsync && (await source.asyncGetBytes())) || source.getBytes();
  const decompressed = await unpackAll(compressed, format).catch(() => null);
  check();
  return { compressed, decompressed };
};

async function unpackAll(bytes: Uint8Array<ArrayBuffer>, format: CompressionFormat): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of unpack(bytes, format)) {
    spend('bytes', chunk.length);
    chunks.push(chunk);
    length += chunk.length;
  }
  const whole = new Uint8Array(length);
  chunks.reduce((start, chunk) => (whole.set(chunk, start), start + chunk.length), 0);
  return whole;
}
