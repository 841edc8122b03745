import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { expect, it, onTestFinished } from 'vitest';
import { useApp } from './harness.ts';
import {
  button,
  choose,
  download,
  EXAMPLE,
  expectCards,
  expectTexts,
  exportJson,
  link,
  openSaved,
  stall,
} from './workbench.ts';

const app = useApp();
const PICTURE = 'public/icon-192.png';

it('cancels and resumes, and another tab takes over when the first closes in mid-analysis', async () => {
  const first = await app.newPage();
  await stall(first);
  await first.goto(app.url());
  await choose(first, PICTURE);
  await first.getByRole('progressbar', { name: 'Analysis' }).waitFor();
  expect(await button(first, 'Export JSON').isDisabled()).toBe(true);
  await button(first, 'Cancel').click();
  await button(first, 'Resume').click();
  await first.getByText(/Analysed 0 of|Starting/).waitFor();

  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.getByText('Being analysed in another tab').waitFor();
  await first.close();
  expect((await exportJson(second)).figures).toHaveLength(1);
});

it('shows a correction in both tabs, and follows it through after its tab has closed', async () => {
  const first = await app.newPage();
  await stall(first);
  await openSaved(first, app.url());
  const second = await first.context().newPage();
  await second.goto(first.url());
  await link(first, 'Figure 2').click();
  await button(first, 'Correct').click();
  await button(first, 'Add panel').click();
  await first.keyboard.press('Enter');
  await first.getByText('Not classified').first().waitFor();
  await second.getByRole('article').filter({ hasText: 'Figure 2' }).getByRole('img', { name: 'corrected' }).waitFor();
  await first.close();
  const { figures, problems } = await exportJson(second);
  expect(figures[1].panels[2]).toMatchObject({ edited: ['box'], modality: { code: expect.any(String) } });
  expect(problems).toEqual([]);
});

it('says that a model did not download, and goes on when tried again', async () => {
  const page = await app.newPage();
  await page.route('**/models/classifier/weights.bin', (route) => route.abort());
  await page.goto(app.url());
  await choose(page, PICTURE);
  await page.getByRole('alert').getByText('could not be downloaded').waitFor();
  await page.getByText('Waiting for its turn').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  expect((await exportJson(page)).figures).toHaveLength(1);
});

it('goes on working when storage is full, and saves the work once there is room', async () => {
  const page = await app.newPage();
  const devtools = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(app.url()).origin, quotaSize });
  await page.goto(app.url('offline.json'));
  await setQuota(100_000);
  await page.goto(app.url());
  await choose(page, EXAMPLE);
  await page.getByRole('alert').getByText('storage is full').waitFor();
  expect((await exportJson(page)).figures).toHaveLength(3);

  await setQuota();
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await page.reload();
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
});

it('goes on working when the browser lets it keep nothing', async () => {
  const page = await app.newPage();
  const deny = `for (const [owner, name] of [[IDBFactory, 'open'], [LockManager, 'request'], [LockManager, 'query'], [self.Storage ?? Map, 'getItem']])
    owner.prototype[name] = () => { throw new DOMException('Denied', 'SecurityError') };`;
  await page.addInitScript(deny);
  await page.route('**/assets/library-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: deny + (await response.text()) });
  });
  await page.goto(app.url());
  await choose(page, PICTURE);
  await page.getByRole('alert').getByText('storage is unavailable').waitFor();
  expect((await exportJson(page)).figures).toHaveLength(1);
  expect((await download(page, button(page, 'Save to a file'))).name).toMatch(/\.figlens$/);
});

it('tells a browser what it lacks', async () => {
  const page = await app.newPage();
  await page.addInitScript('delete window.OffscreenCanvas');
  await page.goto(app.url());
  await expectTexts(page.getByRole('alert'), [expect.stringContaining('needs OffscreenCanvas')]);
});

it('paints its first screen from at most 150 kB of compressed script', async () => {
  const page = await app.newPage();
  let bytes = 0;
  await page.route('**/assets/*.js', (route) => {
    if (/\/(engine|library)-/.test(route.request().url())) return route.abort();
    bytes += gzipSync(readFileSync(route.request().url().replace(app.url(), 'dist/app/'))).length;
    return route.continue();
  });
  await page.goto(app.url());
  await button(page, 'Choose files').waitFor();
  expect(bytes).toBeLessThan(150_000);
});

it('runs from a sub-path of a plain host, lets a new version wait, and then works offline', async () => {
  const files = sirv('dist/app');
  let isUpdated = false;
  const host = createServer((request, response) => {
    if (!request.url?.startsWith('/lab/figlens/')) return response.writeHead(404).end();
    request.url = request.url.slice('/lab/figlens'.length);
    if (!isUpdated || request.url !== '/offline.js') return files(request, response);
    const next = readFileSync('dist/app/offline.js', 'utf8').replace(readFileSync('dist/build.txt', 'utf8'), 'next');
    response.setHeader('Content-Type', 'text/javascript').end(next);
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const shut = () => host.close().closeAllConnections();
  onTestFinished(shut);

  const page = await app.newPage({ serviceWorkers: 'allow' });
  await page.goto(`http://localhost:${(host.address() as AddressInfo).port}/lab/figlens/`);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  isUpdated = true;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByText('A new version is ready').waitFor();
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state)).toBe('installed');

  shut();
  await page.reload();
  await button(page, 'Settings').click();
  await page.getByRole('combobox', { name: 'Text reader' }).selectOption('tesseract');
  await page.keyboard.press('Escape');
  await button(page, 'Try an example').click();
  const { generator, figures, problems } = await exportJson(page);
  expect([generator.settings.reader, problems]).toEqual(['tesseract', []]);
  expect(figures[0].text.map(({ text }) => text)).toContain('GAPDH');
});
