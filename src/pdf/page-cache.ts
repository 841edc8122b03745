import type { LoadedPage } from './load-page';

/** Room for the decoded pictures of a whole ordinary paper, so that finding and cropping decode each of them once. */
const BUDGET_BYTES = 192 * 2 ** 20;
/** pdf.js keeps every font that it has met, and can let go of them only together with every page. */
const LOADS_PER_SWEEP = 80;

interface PageSource {
  load(number: number): Promise<LoadedPage>;
  releaseAll(): Promise<unknown>;
}

/**
 * Keeps loaded pages within a budget of memory. A document is gone through twice from the front, so the pages that
 * make room are the latest: dropping the oldest would drop each just before it is wanted again.
 */
export class PageCache {
  readonly #source: PageSource;
  /** From the least to the most recently used. */
  readonly #pages = new Map<number, LoadedPage>();
  #bytes = 0;
  #loads = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(source: PageSource) {
    this.#source = source;
  }

  /** Borrowers take turns, so that no page is released while it is in use. */
  lend<T>(number: number, use: (page: LoadedPage) => T | Promise<T>): Promise<T> {
    const result = this.#turn.then(async () => use(await this.#get(number)));
    this.#turn = result.catch(() => undefined);
    return result;
  }

  async #get(number: number): Promise<LoadedPage> {
    const page = this.#pages.get(number) ?? (await this.#load(number));
    if (!this.#pages.delete(number)) this.#bytes += page.bytes;
    for (const [oldNumber, old] of [...this.#pages].reverse()) {
      if (this.#bytes <= BUDGET_BYTES) break;
      old.proxy.cleanup();
      this.#pages.delete(oldNumber);
      this.#bytes -= old.bytes;
    }
    this.#pages.set(number, page);
    return page;
  }

  async #load(number: number): Promise<LoadedPage> {
    if (++this.#loads % LOADS_PER_SWEEP === 0) {
      this.#pages.clear();
      this.#bytes = 0;
      await this.#source.releaseAll();
    }
    return this.#source.load(number);
  }
}
