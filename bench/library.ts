/** Times the page on large libraries, made by copying the documents of a saved one. */
import type { Page } from 'playwright-core';
import { quantile } from '../src/core/statistics.ts';
import type { StoredAssets, StoredDocument, StoredFigure } from '../src/library/storage/rows.ts';
import { withPage } from './open-page.ts';
import { printTable, seconds, type Measures } from './support.ts';

const SIZES = [1250, 5000];
const QUERIES = ['GAPDH or actin', 'beta actin', 'IL-6', 'survival months', 'no such word'];
const SCROLL = { frames: 240, pixels: 40 };

/** Notes each long task of the page, and how long the library takes to answer each search. */
const PROBES = `
  self.__name = (named) => named;
  Object.assign(self, { tasks: [], searches: [] });
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const start = performance.now();
    const note = ({ data }) => data.id === message.id && searches.push(performance.now() - start);
    if (message.path?.[0] === 'search') this.addEventListener('message', note);
    post.call(this, message, ...rest);
  };`;

export async function benchLibrary(file: string): Promise<void> {
  await withPage('auto', async (page, url) => {
    await page.addInitScript(PROBES);
    await page.goto(url);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByText('restore a saved library').click(),
    ]);
    await chooser.setFiles(file);
    await page.getByText(/^Restored/).waitFor();
    const columns: Record<string, Measures> = {};
    for (const size of SIZES) columns[`${await page.evaluate(copyUntil, size)} figures`] = await measure(page, url);
    printTable(columns);
  });
}

async function measure(page: Page, url: string): Promise<Measures> {
  const take = (list: 'tasks' | 'searches') => page.evaluate<number[]>(`${list}.splice(0)`);
  await page.goto('about:blank');
  const opening = await seconds(() => page.goto(url).then(() => page.locator('.card a').first().waitFor()));
  const reading = await seconds(() => page.getByText(/figures in .* documents/).waitFor());
  await page.getByText('Runs on').waitFor();
  await Promise.all([take('tasks'), take('searches')]);

  const frames = await page.evaluate(scrollGrid, SCROLL);
  for (const query of QUERIES) {
    await page.getByRole('searchbox').clear();
    await page.getByRole('searchbox').pressSequentially(query, { delay: 150 });
  }
  const searches = await take('searches');
  await page.getByRole('searchbox').clear();
  const exporting = async (format: string) => {
    await page.getByRole('button', { name: 'Export…' }).click();
    await page.getByRole('radio', { name: new RegExp(`^${format}`) }).check();
    return seconds(() => Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]));
  };
  return {
    'first cards, s': opening,
    'all searchable, s': opening + reading,
    'search, median ms': quantile(searches, 0.5),
    'search, slowest ms': quantile(searches, 1),
    'scrolling, median frame ms': quantile(frames, 0.5),
    'scrolling, 95th centile ms': quantile(frames, 0.95),
    'export JSON, s': await exporting('JSON'),
    'export CSV, s': await exporting('CSV'),
    'tasks over 50 ms': (await take('tasks')).length,
  };
}

/** Runs in the page, and gives the length of each frame. */
async function scrollGrid({ frames, pixels }: typeof SCROLL): Promise<number[]> {
  const times: number[] = [];
  while (times.length <= frames) {
    times.push(await new Promise(requestAnimationFrame));
    document.querySelector('.grid')?.scrollBy(0, pixels);
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

/** Runs in the page, and gives the number of figures. A copy has a thumbnail for a crop, which spares the disk. */
async function copyUntil(size: number): Promise<number> {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('figlens'));
  const table = (name: string) => database.transaction(name, 'readwrite').objectStore(name);
  const rowsOf = <T>(name: string, id: string) => result<T[]>(table(name).getAll(IDBKeyRange.bound([id], [id, []])));
  const documents = await result<StoredDocument[]>(table('documents').getAll());
  let count = await result(table('figures').count());
  for (let next = 0; count < size; next++) {
    const original = documents[next % documents.length];
    const documentId = crypto.randomUUID();
    const [figures, assets] = [
      await rowsOf<StoredFigure>('figures', original.id),
      await rowsOf<StoredAssets>('assets', original.id),
    ];
    const writing = database.transaction(['documents', 'figures', 'assets'], 'readwrite');
    writing.objectStore('documents').put({ ...original, id: documentId, addedAt: count });
    for (const row of figures) writing.objectStore('figures').put({ ...row, documentId, id: crypto.randomUUID() });
    for (const row of assets)
      writing.objectStore('assets').put({ ...row, documentId, crop: row.thumbnail, heatmap: null });
    await new Promise((resolve) => (writing.oncomplete = resolve));
    count += figures.length;
  }
  return count;
}
