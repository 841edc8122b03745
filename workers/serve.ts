import { expose } from 'comlink';

const worker = globalThis as { isServing?: boolean };

/** WebKit runs a worker's script a second time when a chunk imports from it, and every call would be answered twice. */
export function serve(makeService: () => object): void {
  if (worker.isServing) return;
  worker.isServing = true;
  expose(makeService());
}
