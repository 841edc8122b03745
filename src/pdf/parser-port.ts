import { PDFWorker } from 'pdfjs-dist/legacy/build/pdf.mjs';
// @ts-expect-error: pdf.js ships no types for its parser.
import { WorkerMessageHandler } from 'pdfjs-dist/legacy/build/pdf.worker.mjs';

interface Message {
  chunk?: { fnArray?: number[]; argsArray: unknown[] };
}

/** Joins pdf.js's two halves within one thread. Its own loopback port deep-copies every glyph of every page. */
class DirectPort extends EventTarget {
  postMessage(message: Message, transfer?: Transferable[] | null): void {
    const { chunk } = message;
    // The parser empties and reuses the two arrays of an operator list, but leaves their items alone.
    const data = chunk?.fnArray
      ? { ...message, chunk: { ...chunk, fnArray: [...chunk.fnArray], argsArray: [...chunk.argsArray] } }
      : structuredClone(message, { transfer: transfer ?? [] });
    queueMicrotask(() => this.dispatchEvent(Object.assign(new Event('message'), { data })));
  }
}

/** Starts pdf.js's parser in this thread, for one document. */
export function startParser(verbosity: number): PDFWorker {
  const port = new DirectPort();
  (WorkerMessageHandler as { initializeFromPort(port: EventTarget): void }).initializeFromPort(port);
  return PDFWorker.create({ port: port as unknown as Worker, verbosity });
}
