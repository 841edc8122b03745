import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { lockedPdf } from '../fixtures/locked-pdf.ts';
import { folderWith, useApp } from './harness.ts';
import {
  button,
  choose,
  download,
  entries,
  EXAMPLE,
  expectCards,
  expectTexts,
  exportJson,
  link,
  openSaved,
  pickWith,
  stall,
} from './workbench.ts';

const app = useApp();
const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'application/pdf',
  buffer: Buffer.from(content),
});
const names = (page) => entries(page).locator('.name');

it('analyses the example, keeps it over a reload, and knows it again', async () => {
  const page = await app.newPage();
  await page.goto(app.url('?backend=wasm'));
  await page.getByText('Your files never leave this device').waitFor();
  await button(page, 'Try an example').click();
  const record = await exportJson(page);
  expect(record).toMatchObject({
    source: { name: 'example.pdf' },
    figures: [{ number: '1' }, { number: '2' }, { number: '3' }],
  });
  expect(await page.getByText('Runs on WASM').isVisible()).toBe(true);
  expect(await page.locator('.card').first().innerText()).toMatch(/blocks ERK[^]*Gel or blot/);

  await page.reload();
  expect(await exportJson(page)).toEqual(record);
  await choose(page, file('copy.pdf', readFileSync(EXAMPLE)));
  await page.getByText('Already in the library').waitFor();
  await expectTexts(names(page), [record.source.title]);
});

it('starts no model for somebody who comes back to look, until they reach for a file', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  await page.reload();
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
  await page.getByText('Runs on WASM').waitFor();
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringContaining('/library-')]);
  await Promise.all([
    page.waitForRequest('**/models/classifier/weights.bin'),
    page.waitForEvent('filechooser'),
    button(page, 'Add files').click(),
  ]);
});

it('shows the first figure with its caption before it is analysed', async () => {
  const page = await app.newPage();
  const release = await stall(page);
  await page.goto(app.url('?backend=wasm'));
  await choose(page, EXAMPLE);
  const preview = page.locator('.card[aria-busy=true]');
  expect(await preview.innerText()).toMatch(/Figure 1[^]*blocks ERK/);
  expect(await preview.locator('image').getAttribute('href')).toMatch(/^blob:/);

  release();
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
  expect(await preview.count()).toBe(0);
});

it('takes drops, pastes and folders, names each bad file, and carries on', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await button(page, 'Choose files').waitFor();
  const markup = '<img src=x onerror=alert(1)>.png';
  await page.evaluate(async (markup) => {
    const carrying = (...files: File[]) =>
      files.reduce((data, file) => (data.items.add(file), data), new DataTransfer());
    const picture = async (path: string, name: string) => new File([await (await fetch(path)).blob()], name);
    const bad = [new File(['<html>Sign in'], 'sign-in.pdf'), new File(['%PDF-1.7 and no more'], 'cut.pdf')];
    document.body.dispatchEvent(
      new DragEvent('drop', { bubbles: true, dataTransfer: carrying(...bad, await picture('icon-192.png', markup)) }),
    );
    Object.assign(window, { pasted: carrying(await picture('icon-512.png', 'image.png')) });
  }, markup);
  await expectTexts(page.getByRole('alert'), [
    expect.stringMatching(/sign-in\.pdf.*web page/),
    expect.stringMatching(/cut\.pdf \w/),
  ]);
  await expectCards(page, 'Unnumbered figure');
  await expectTexts(page.locator('.card-title .hint'), [markup]);

  await page.evaluate(
    `document.body.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, clipboardData: pasted }))`,
  );
  await page.getByRole('heading', { name: 'image.png', exact: true }).waitFor();
  expect((await exportJson(page)).figures).toMatchObject([{ box: [0, 0, 512, 512] }]);

  await button(page, 'Library actions').click();
  await pickWith(
    page,
    button(page, 'Add a folder…'),
    folderWith({ 'notes.txt': 'a', 'deep/locked.PDF': await lockedPdf('a') }),
  );
  await expectTexts(names(page), ['locked.PDF', 'image.png', markup, 'cut.pdf']);
});

it('asks for a password until it is right, and never stores it', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await choose(page, file('locked.pdf', await lockedPdf('sesame')));
  for (const password of ['wrong', 'sesame']) {
    await page.getByRole('textbox', { name: 'Password' }).fill(password);
    await button(page, 'Open').click();
    await expect
      .poll(() => page.evaluate(() => document.querySelector<HTMLInputElement>('[type=password]')?.value ?? ''))
      .toBe('');
  }
  expect((await exportJson(page)).source.pageCount).toBe(1);
  await page.reload();
  await link(page, 'Pages').click();
  await page.getByRole('textbox', { name: 'Password' }).waitFor();
});

it('opens a saved library, searches it, and exports the matching panels', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  expect((await exportJson(page)).figures[2]).toMatchObject({
    caption: { text: 'Corrected in version 1.' },
    edited: ['caption'],
  });
  await link(page, 'All figures 3').click();
  await page.keyboard.press('/');
  await page.keyboard.type('beta actin');
  await expectCards(page, 'Figure 1');
  await expect.poll(() => page.locator('.card .hit').count()).toBe(1);
  await page.getByRole('searchbox').fill('inhibitor');
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
  await page.getByRole('combobox', { name: 'Class' }).selectOption('GGEL');
  await expectCards(page, 'Figure 1');

  await button(page, 'Export…').click();
  const zip = unzipSync((await download(page, button(page, 'Export'))).bytes);
  expect(Object.keys(zip).filter((name) => name.includes('panels/'))).toEqual(['example/panels/fig-1b.png']);
  expect(strFromU8(zip['example/panels/fig-1b.png'].subarray(1, 4))).toBe('PNG');

  await page.goBack();
  await page.getByRole('checkbox', { name: /Figure 2/ }).check();
  await button(page.getByRole('group', { name: 'Selection' }), 'Export…').click();
  await page.getByRole('radio', { name: /^CSV/ }).check();
  const csv = await download(page, button(page, 'Export'));
  expect([csv.name, ...new Set(String(csv.bytes).match(/Figure \d/g))]).toEqual(['figlens-selection.csv', 'Figure 2']);
  await page.goForward();
  await expectCards(page, 'Figure 1');
});

it("exports a ticked figure's panels as they are outlined under the latest filter", async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const filter = page.getByRole('combobox', { name: 'Class' });
  await filter.selectOption('GGEL');
  await expectCards(page, 'Figure 1');
  await page.getByRole('checkbox', { name: /Figure 1/ }).check();
  await filter.selectOption('DM');
  await page.locator('.card .chip', { hasText: /microscopy/i }).waitFor();
  await page.locator('.card .chip', { hasText: 'Gel or blot' }).waitFor({ state: 'detached' });
  await button(page.getByRole('group', { name: 'Selection' }), 'Export…').click();
  const zip = unzipSync((await download(page, button(page, 'Export'))).bytes);
  expect(Object.keys(zip).filter((name) => name.endsWith('.png'))).toEqual(['example/panels/fig-1a.png']);
});

it('asks to keep its storage with the first paper, and keeps nothing of one that is removed', async () => {
  const page = await app.newPage();
  await page.addInitScript('navigator.storage.persist = async () => (window.asked = true)');
  await page.goto(app.url());
  await choose(page, 'public/icon-192.png');
  await expect.poll(() => page.evaluate(() => window.asked)).toBe(true);
  await exportJson(page);
  await button(page, 'Library actions').click();
  await button(page, 'Remove all documents…').click();
  await button(page, 'Remove all').click();
  await button(page, 'Undo').waitFor();
  await page.goto(app.url('offline.json'));
  const rows = await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('figlens'));
    const count = (table) => done(database.transaction(table).objectStore(table).count());
    return Promise.all([...database.objectStoreNames].map(count));
  });
  expect(new Set(rows)).toEqual(new Set([0]));
});

it('removes with undo, and restores what it saved but no other file', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const record = await exportJson(page);
  await page.getByText(/MB on this device/).waitFor();
  await button(page, 'Document actions').click();
  await button(page, 'Remove from the library').click();
  await button(page, 'Try an example').waitFor();
  await button(page, 'Undo').click();
  await button(page, 'Library actions').click();
  const saved = await download(page, button(page, 'Save the library to a file'));

  await button(page, 'Library actions').click();
  await button(page, 'Remove all documents…').click();
  await button(page, 'Remove all').click();
  await button(page, 'Dismiss').click();
  await pickWith(page, button(page, 'restore a saved library'), EXAMPLE);
  await page.getByRole('alert').getByText('not a Figlens library').waitFor();
  expect(await exportJson(await openSaved(page, app.url(), saved.path))).toEqual(record);
});
