/** pdf.js draws what it can of damaged data, and says so at most in its console. Here each such case is counted. */
import { FlateStream, onWarning, type Stream } from './internals.ts';

const LOSS = /^(?:Invalid stream|getOperatorList - ignoring (?:errors|XObject)|getContentStream - ignoring)/;
const CHECKSUM_BYTES = 4;

let count = 0;

/** Whether the parser met damaged data during `work`. Calls must not overlap. */
export async function meetsDamage(work: () => Promise<unknown>): Promise<boolean> {
  const before = count;
  await work();
  return count > before;
}

onWarning((message) => (count += Number(LOSS.test(message))));

// The browser's decoder checks a stream's sum, but also refuses harmless bytes after it. pdf.js's own then checks nothing.
const { readBlock } = FlateStream.prototype;
FlateStream.prototype.readBlock = function () {
  const wasRefused = !this.isAsync;
  do readBlock.call(this);
  while (wasRefused && !this.eof);
  if (this.eof && !matchesChecksum(this)) count++;
};

/** Some writers leave the sum out, or write zeros for it. */
function matchesChecksum({ stream: source, buffer, bufferLength, codeBuf, codeSize }: Stream): boolean {
  // The decoder may have read on into the sum.
  const readAhead = Array.from({ length: codeSize >> 3 }, (_, i) => (codeBuf >> ((codeSize & 7) + 8 * i)) & 255);
  const bytes = [...readAhead, ...source.peekBytes(CHECKSUM_BYTES)];
  if (bytes.length < CHECKSUM_BYTES) return true;
  const stated = new DataView(Uint8Array.from(bytes).buffer).getUint32(0);
  return stated === 0 || stated === adler32(buffer.subarray(0, bufferLength));
}

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  // The sums stay small integers for 2,048 bytes.
  for (let i = 0; i < bytes.length; low %= 65521, high %= 65521) {
    for (const end = Math.min(i + 2048, bytes.length); i < end; i++) high += low += bytes[i];
  }
  return high * 65536 + low;
}
