import { PDFWorker } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { DeferredPicture } from './deferred-pictures.ts';
import { Page, WorkerMessageHandler } from './internals.ts';

interface Message {
  data?: unknown;
  chunk?: { fnArray?: number[]; argsArray: unknown[] };
}

/** Joins pdf.js's two halves within one thread. Its own loopback port deep-copies every glyph of every page. */
class DirectPort extends EventTarget {
  postMessage(message: Message, transfer?: Transferable[] | null): void {
    const data = handOver(message, transfer ?? []);
    queueMicrotask(() => this.dispatchEvent(Object.assign(new Event('message'), { data })));
  }
}

function handOver(message: Message, transfer: Transferable[]): Message {
  const { chunk, data } = message;
  if (Array.isArray(data) && data.at(-1) instanceof DeferredPicture) return message;
  if (!chunk?.fnArray) return structuredClone(message, { transfer });
  // The parser empties and reuses the two arrays of an operator list, but leaves their items alone.
  return { ...message, chunk: { ...chunk, fnArray: [...chunk.fnArray], argsArray: [...chunk.argsArray] } };
}

// The parser would read every link and note, though no annotation is drawn.
Object.defineProperty(Page.prototype, '_parsedAnnotations', { value: Promise.resolve([]) });

/** Starts pdf.js's parser in this thread, for one document. */
export function startParser(verbosity: number): PDFWorker {
  const port = new DirectPort();
  WorkerMessageHandler.initializeFromPort(port);
  return PDFWorker.create({ port: port as unknown as Worker, verbosity });
}
