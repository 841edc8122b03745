import type { DocumentRecord } from '../record/schema.ts';
import { createPlacer } from './names.ts';
import { textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

/** One document gives its plain record; any other number gives an array of records. */
export const writeJson = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(chunks(documents));

async function* chunks(documents: ExportDocuments): AsyncGenerator<string> {
  // Each record is held back until the next one shows whether it stands alone.
  let held: DocumentRecord | undefined;
  let count = 0;
  const place = createPlacer();
  for await (const document of documents) {
    if (held) yield `${count === 1 ? '[\n' : ''}${JSON.stringify(held)},\n`;
    held = place(document).record;
    count++;
  }
  yield held ? `${JSON.stringify(held)}${count > 1 ? '\n]' : ''}\n` : '[]\n';
}
