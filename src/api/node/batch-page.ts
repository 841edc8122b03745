/** Keeps a batch page going in a headless browser, and starts the page or the browser again when it dies. */
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Browser, Page } from 'puppeteer-core';
import type { Host } from '../analyser.ts';
import type { BatchGlobal } from '../protocol.ts';
import type { Backend, Exported, Progress } from '../types.ts';
import { analyseOn } from './call.ts';
import type { FileOnDisk } from './input.ts';

/** The browser's caches only grow, so a long batch goes on in a new process after this many files. */
const FILES_PER_PAGE = 128;

type Call = Parameters<Host<FileOnDisk>['fulfil']>;

/** One page's life. */
interface Shift {
  page: Promise<Page>;
  calls: Promise<unknown>[];
  hasDied: boolean;
}

export class BatchPage {
  readonly #launch: () => Promise<Browser>;
  readonly #url: string;
  readonly #turns = pLimit(availableParallelism() + 2);
  readonly #listeners = new Map<number | undefined, (progress: Progress) => void>();
  #browser?: Promise<Browser>;
  #shift?: Shift;
  #nextCall = 0;

  constructor(launch: () => Promise<Browser>, url: string) {
    this.#launch = launch;
    this.#url = url;
  }

  backend(): Promise<Backend> {
    return this.#onPage((page) => page.evaluate(() => (globalThis as unknown as BatchGlobal).figlens.backend()));
  }

  fulfil(...[file, request, { signal, onProgress }]: Call): Promise<Exported> {
    return this.#turns(async () => {
      const call = this.#nextCall++;
      if (onProgress) this.#listeners.set(call, onProgress);
      const numbered = { ...request, call, wantsProgress: Boolean(onProgress) };
      const analysis = this.#onPage((page) => analyseOn(page, file, numbered, signal), signal);
      return analysis.finally(() => this.#listeners.delete(call));
    });
  }

  async close(): Promise<void> {
    await (await this.#browser?.catch(() => undefined))?.close();
  }

  /** A page that crashes takes every file in progress with it, so each gets another try, on a page to itself. */
  async #onPage<Result>(use: (page: Page) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (let isRetry = false; ; isRetry = true) {
      signal?.throwIfAborted();
      const earlier = this.#shift;
      const isOver = !earlier || earlier.hasDied || earlier.calls.length >= FILES_PER_PAGE || isRetry;
      const shift = isOver ? this.#newShift(earlier) : earlier;
      const result = shift.page.then(use);
      shift.calls.push(result.then(ignore, ignore));
      if (isRetry) shift.calls.length = FILES_PER_PAGE;
      try {
        return await result;
      } catch (cause) {
        const page = await shift.page.catch(ignore);
        shift.hasDied ||= !page?.browser().connected;
        if (!shift.hasDied || (isRetry && !page)) throw cause;
        if (isRetry) throw new Error('The browser crashed on this file, perhaps for lack of memory.', { cause });
      }
    }
  }

  #newShift(earlier: Shift | undefined): Shift {
    const open = async (): Promise<Page> => {
      if (earlier) await Promise.all(earlier.calls).then(() => earlier.page.then((page) => page.close()).catch(ignore));
      const running = await this.#browser?.catch(ignore);
      const page = await (running?.connected ? running : await (this.#browser = this.#launch())).newPage();
      page.once('error', () => {
        shift.hasDied = true;
        // Calls to a crashed page end only when it closes.
        page.close().catch(ignore);
      });
      const report: BatchGlobal['figlensProgress'] = (call, progress) => this.#listeners.get(call)?.(progress);
      await page.exposeFunction('figlensProgress', report);
      await page.goto(this.#url, { timeout: 0 });
      return page;
    };
    const shift: Shift = { page: open(), calls: [], hasDied: false };
    return (this.#shift = shift);
  }
}

const ignore = (): undefined => undefined;
