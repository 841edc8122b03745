import { sum } from '../../core/collections.ts';
import type { LoadedPage } from './load-page.ts';

/** Room for the operators of a whole ordinary paper, so that finding and cropping parse each page once. */
const BUDGET_BYTES = 48 * 2 ** 20;
/** A page with more in decoded pictures has had its figures drawn, and is seldom wanted again. */
const PICTURE_BYTES = 4 * 2 ** 20;
/** pdf.js keeps every font that it has met, and can let go of them only together with every page. */
const LOADS_PER_SWEEP = 80;

interface PageSource {
  load(number: number): Promise<LoadedPage>;
  releaseAll(): Promise<unknown>;
}

/**
 * Keeps the page in use, and others within a budget of memory. A document is gone through twice from the front, so the pages that
 * make room are the latest: dropping the oldest would drop each just before it is wanted again.
 */
export class PageCache {
  readonly #source: PageSource;
  /** From the least to the most recently used. */
  readonly #pages = new Map<number, LoadedPage>();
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

  clear(): void {
    for (const [number, page] of this.#pages) this.#drop(number, page);
  }

  #drop(number: number, page: LoadedPage): void {
    this.#pages.delete(number);
    page.release();
  }

  async #get(number: number): Promise<LoadedPage> {
    const kept = this.#pages.get(number);
    this.#pages.delete(number);
    let bytes = 0;
    for (const [oldNumber, old] of this.#pages) {
      const decoded = sum([...old.pictures.values()], (picture) => picture?.bytes ?? 0);
      if (decoded <= PICTURE_BYTES && bytes + old.bytes + decoded <= BUDGET_BYTES) bytes += old.bytes + decoded;
      else this.#drop(oldNumber, old);
    }
    const page = kept ?? (await this.#load(number));
    this.#pages.set(number, page);
    return page;
  }

  async #load(number: number): Promise<LoadedPage> {
    if (++this.#loads % LOADS_PER_SWEEP === 0) {
      this.clear();
      await this.#source.releaseAll();
    }
    return this.#source.load(number);
  }
}
