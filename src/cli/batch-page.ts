/** Drives the build's batch page in a headless browser. */
import type { Browser, JSHandle, Page } from 'puppeteer-core';
import type { BatchApi, BatchGlobal, BatchRequest, BatchResult } from './page/protocol.ts';
import type { Backend } from '../stages/settings.ts';
import type { FormatKey } from '../export/format-keys.ts';

const CHUNK_BYTES = 4_000_000;

export type Summary = Omit<BatchResult, 'outputs'>;
export type Save = (format: FormatKey, content: AsyncIterable<Buffer>) => Promise<void>;

export class BatchPage {
  private opening?: Promise<Page>;
  private readonly browser: Browser;
  private readonly url: string;

  constructor(browser: Browser, url: string) {
    this.browser = browser;
    this.url = url;
  }

  async chooseBackend(): Promise<Backend> {
    return (await this.page()).evaluate(() => (globalThis as unknown as BatchGlobal).figlens.backend());
  }

  /** A page that crashes takes every file in progress with it, so each gets one more try on a new page. */
  async analyse(path: string, request: BatchRequest, save: Save): Promise<Summary> {
    for (let triesLeft = 1; ; triesLeft--) {
      const opening = this.page();
      try {
        return await analyseOn(await opening, path, request, save);
      } catch (error) {
        if (this.opening === opening) throw error;
        if (!triesLeft)
          throw new Error('The browser crashed on this file, perhaps for lack of memory.', { cause: error });
      }
    }
  }

  /** Frees all that the page holds. The next call opens another. */
  async close(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    await (await opening)?.close();
  }

  private page(): Promise<Page> {
    return (this.opening ??= this.browser.newPage().then(async (page) => {
      page.once('error', () => {
        this.opening = undefined;
        // Calls to a crashed page end only when it closes.
        page.close().catch(() => undefined);
      });
      await page.goto(this.url, { timeout: 0 });
      return page;
    }));
  }
}

async function analyseOn(page: Page, path: string, request: BatchRequest, save: Save): Promise<Summary> {
  // A file input lets the browser read the file from disk itself.
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file' })),
  );
  await input.uploadFile(path);
  const result = (await input.evaluateHandle((element, request) => {
    element.remove();
    return (globalThis as unknown as BatchGlobal).figlens.analyse(element.files![0], request);
  }, request)) as JSHandle<Awaited<ReturnType<BatchApi['analyse']>>>;
  try {
    const summary = await result.evaluate((it) => ('error' in it ? it : { counts: it.counts, problems: it.problems }));
    if ('error' in summary) throw new Error(summary.error);
    for (const format of request.formats) await save(format, readOutput(result as JSHandle<BatchResult>, format));
    return summary;
  } finally {
    await Promise.allSettled([input.dispose(), result.dispose()]);
  }
}

async function* readOutput(result: JSHandle<BatchResult>, format: FormatKey): AsyncIterable<Buffer> {
  for (let start = 0, bytes = CHUNK_BYTES; bytes === CHUNK_BYTES; start += bytes) {
    const dataUrl = await result.evaluate(
      ({ outputs }, [format, start, end]) =>
        new Promise<string>((resolve, reject) => {
          const reader = new FileReader();
          reader.onload = () => resolve(reader.result as string);
          reader.onerror = reject;
          reader.readAsDataURL(outputs[format]!.slice(start, end));
        }),
      [format, start, start + CHUNK_BYTES] as const,
    );
    const chunk = Buffer.from(dataUrl.split(',')[1] ?? '', 'base64');
    bytes = chunk.length;
    yield chunk;
  }
}
