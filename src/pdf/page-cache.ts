import type { LoadedPage } from './load-page';

/** Room for the decoded pictures of a whole ordinary paper, so that finding and cropping decode each of them once. */
const BUDGET_BYTES = 256 * 2 ** 20;

/** Keeps the pages last used, within a budget of memory. */
export class PageCache {
  readonly #load: (number: number) => Promise<LoadedPage>;
  /** From the least to the most recently used. */
  readonly #pages = new Map<number, LoadedPage>();
  #bytes = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(load: (number: number) => Promise<LoadedPage>) {
    this.#load = load;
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
    for (const [oldNumber, old] of this.#pages) {
      if (this.#bytes <= BUDGET_BYTES) break;
      old.proxy.cleanup();
      this.#pages.delete(oldNumber);
      this.#bytes -= old.bytes;
    }
    this.#pages.set(number, page);
    return page;
  }
}
