import { BlobReader, configure, TextReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';

// Even without workers, zip.js runs only one entry for each core. A stream that nobody reads on would keep its turn for good.
configure({ maxWorkers: Number.MAX_SAFE_INTEGER });

export interface ZipEntry {
  name: string;
  input: Blob | string;
}

/** Stores the entries as they are, since they are mostly pictures. Each is asked for only when the last has been read. */
export function zipStream(entries: AsyncIterable<ZipEntry>): ReadableStream<Uint8Array> {
  let fail: (reason: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (reason) => controller.error(reason)),
  });
  const write = async (): Promise<void> => {
    const zip = new ZipWriter(writable, { level: 0, useWebWorkers: false });
    for await (const { name, input } of entries) {
      await zip.add(name, typeof input === 'string' ? new TextReader(input) : new BlobReader(input));
    }
    await zip.close();
  };
  write().catch((error: unknown) => fail(error));
  return readable;
}
