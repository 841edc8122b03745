import { existsSync, readFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { PDFDocument } from 'pdf-lib';
import { expect, it, onTestFinished } from 'vitest';
import { useApp } from './harness.ts';

const app = useApp();

/** Another origin, which notes whatever reaches it. */
async function otherOrigin() {
  const heard: string[] = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    response.setHeader('Access-Control-Allow-Origin', '*').end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, heard };
}

it('asks only for files of the build, sends nothing, and runs no script in a PDF', async () => {
  const other = await otherOrigin();
  const pdf = await PDFDocument.load(readFileSync('public/example.pdf'));
  pdf.addJavaScript('on open', `app.alert('ran'); app.launchURL('${other.url}'); this.submitForm('${other.url}')`);

  const page = await app.newPage();
  const [requests, dialogs] = [[], []];
  page.context().on('request', (request) => requests.push(request));
  page.on('dialog', (dialog) => dialogs.push(dialog.message()));
  await page.goto(app.url());
  const file = { name: 'private.pdf', mimeType: 'application/pdf', buffer: Buffer.from(await pdf.save()) };
  await page.locator('input[type=file]').first().setInputFiles(file);
  await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Export JSON' }).click()]);

  const sent = requests.filter((request) => !/^(blob|data):/.test(request.url()));
  expect(sent.map((request) => request.url())).toContain(app.url('models/classifier/weights.bin'));
  for (const request of sent) {
    expect([request.method(), request.postData()]).toEqual(['GET', null]);
    expect(existsSync(request.url().replace(app.url(), 'dist/app/')), request.url()).toBe(true);
  }
  expect([...dialogs, ...other.heard]).toEqual([]);
});

it('forbids the page and its workers to reach another origin', async () => {
  const other = await otherOrigin();
  const page = await app.newPage();
  const [worker] = await Promise.all([page.waitForEvent('worker'), page.goto(app.url())]);
  for (const scope of [page, worker]) await expect(scope.evaluate((url) => fetch(url), other.url)).rejects.toThrow();
  expect(other.heard).toEqual([]);
});
