/** One file's analysis on the batch page, as Node sees it. */
import { addAbortListener } from 'node:events';
import type { JSHandle, Page } from 'puppeteer-core';
import type { BatchGlobal, BatchRequest, BatchResult } from '../protocol.ts';
import type { DocumentRecord, Exported, OutputKey } from '../types.ts';
import type { FileOnDisk } from './input.ts';

const CHUNK_BYTES = 4_000_000;

export async function analyseOn(
  page: Page,
  { path, name }: FileOnDisk,
  request: BatchRequest & { call: number },
  signal?: AbortSignal,
): Promise<Exported> {
  const formats = [...new Set<OutputKey>(['json', ...request.formats])];
  using input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file', hidden: true })),
  );
  await input.uploadFile(path);
  signal?.throwIfAborted();
  const cancel = () =>
    page.evaluate((call) => (globalThis as unknown as BatchGlobal).figlens.cancel(call), request.call);
  using cleanUp = new DisposableStack();
  if (signal) cleanUp.use(addAbortListener(signal, () => void cancel().catch(() => undefined)));
  using result = (await input.evaluateHandle(
    (element, name, request) => {
      element.remove();
      return (globalThis as unknown as BatchGlobal).figlens.analyse(new File([element.files![0]], name), request);
    },
    name,
    { ...request, formats },
  )) as JSHandle<BatchResult>;
  const failure = await result.evaluate((it) => ('error' in it ? it : null));
  if (failure) throw Object.assign(new Error(failure.error), { name: failure.name });
  const files = {} as Exported['files'];
  for (const format of formats) files[format] = new Blob(await Array.fromAsync(chunksOf(result, format)));
  return { record: JSON.parse(await files.json.text()) as DocumentRecord, files };
}

async function* chunksOf(result: JSHandle<BatchResult>, format: OutputKey): AsyncIterable<Uint8Array<ArrayBuffer>> {
  for (let start = 0, bytes = CHUNK_BYTES; bytes === CHUNK_BYTES; start += bytes) {
    const base64 = await result.evaluate(
      async (it, [format, start, end]) =>
        'outputs' in it ? (await it.outputs[format]!.slice(start, end).bytes()).toBase64() : '',
      [format, start, start + CHUNK_BYTES] as const,
    );
    const chunk = Uint8Array.fromBase64(base64);
    bytes = chunk.length;
    yield chunk;
  }
}
