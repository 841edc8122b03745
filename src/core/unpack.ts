/** The browser unpacks all of a piece at once. */
const PIECE_BYTES = 32_768;

/** Unpacks only as far as the caller reads, so that it can stop at a limit. */
export async function* unpack(bytes: Uint8Array<ArrayBuffer>, format: CompressionFormat): AsyncIterable<Uint8Array> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (out) => (at < bytes.length ? out.enqueue(bytes.subarray(at, (at += PIECE_BYTES))) : out.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream(format)).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
