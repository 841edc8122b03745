/** Small things that a user meets every day: pointers, fingers and keys. */
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { useApp } from './harness.ts';
import { button, choose, drag, entries, expectCards, expectTexts, exportJson, link, openSaved } from './workbench.ts';

const app = useApp();
const field = (page, name: string) => page.getByRole('textbox', { name, exact: true });
const region = (page, text: string) => page.locator('.lines > g', { hasText: text }).locator('polygon');
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);

it('selects the word that a drag was meant for, and corrects by pointer and keys', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  await link(page, 'Figure 1').click();
  const word = page.locator(
    `[data-part="${await region(page, 'GAPDH').locator('..').getAttribute('data-part')}"] polygon`,
  );
  const { width } = (await word.boundingBox())!;
  await drag(word, [-4 / width, 0.5], [1 + 4 / width, 0.5]);
  expect(await page.evaluate(() => String(getSelection()))).toBe('GAPDH');
  const headings = await page.locator('.inspector h2').allTextContents();
  expect(headings.findIndex((it) => /^Mentions/.test(it))).toBeLessThan(headings.findIndex((it) => /^Text/.test(it)));

  await button(page, 'Correct').click();
  await button(page, 'Add panel').click();
  await page.keyboard.press('Escape');
  expect(await button(page, 'Add panel').getAttribute('aria-pressed')).toBe('false');

  // A click that slips by a pixel, on a word inside the chosen panel.
  await page.locator('.panel-name').nth(1).click();
  await drag(word, [0.5, 0.5], [0.5 + 1 / width, 0.5]);
  await field(page, 'Reading').fill('Tubulin');
  await page.keyboard.press('Enter');
  await expect.poll(() => button(page, 'Undo').isEnabled()).toBe(true);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => field(page, 'Reading').inputValue()).toBe('GAPDH');
  expect(await button(page, 'Undo').isDisabled()).toBe(true);

  await page.locator('.panel-name').first().click();
  await page.getByRole('combobox', { name: 'Class of the panel' }).selectOption('GGEL');
  await page.getByText('Type: Gel').waitFor();
  await page.getByRole('combobox', { name: 'Class of the panel' }).press('ControlOrMeta+z');
  await page.getByText('Type: Mix').waitFor();

  await field(page, 'Figure number').fill('Figure 3');
  await page.keyboard.press('Enter');
  await page.getByText('There is another Figure 3').waitFor();
  await link(page, 'On the page').click();
  await field(page, 'Page').fill('50');
  await page.keyboard.press('Enter');
  await field(page, 'Page').fill('50');
  await page.keyboard.press('Enter');
  expect(await field(page, 'Page').inputValue()).toBe('2');
});

it('merges two panels with both their captions, and splits one along a stroke', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const [a, b] = (await exportJson(page)).figures[0].panels;
  await link(page, 'Figure 1').click();
  await button(page, 'Correct').click();
  await page.locator('.panel-name').first().click();
  await page.getByRole('combobox', { name: 'Merge with another panel' }).selectOption('Panel B');
  await expectTexts(page.locator('.panel-name .letter'), ['A,B']);
  await page.locator('.panel-detail').getByText(`${a.caption} ${b.caption}`).waitFor();
  await button(page, 'Split').click();
  await drag(page.getByRole('application').locator('image').first(), [0.25, 0.2], [0.25, 0.8]);
  await expect.poll(() => page.locator('.panel-name').count()).toBe(2);
  const [{ box, panels }] = (await exportJson(page)).figures;
  expect(panels[0].box[2]).toBe(panels[1].box[0]);
  expect((panels[0].box[2] - box[0]) / (box[2] - box[0])).toBeCloseTo(0.25, 1);
});

it('keeps its place when a file is refused, exports what is on screen, and shares settings between tabs', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  await page.getByRole('checkbox', { name: /Figure 2/ }).check();
  await page.getByRole('searchbox').fill('gel');
  await expectCards(page, 'Figure 1');
  const address = page.url();
  await choose(page, { name: 'a.pdf', mimeType: '', buffer: Buffer.from('Notes') });
  await button(page.getByRole('alert'), 'Dismiss').click();
  await expectCards(page, 'Figure 1');
  expect(page.url()).toBe(address);

  await page.getByRole('searchbox').fill('zebrafish');
  await expectCards(page);
  await button(page.locator('.filter-bar'), 'Export…').click();
  expect(await page.getByRole('radio', { name: /Search results/ }).isChecked()).toBe(true);
  expect(await button(page, 'Export').isDisabled()).toBe(true);
  await page.keyboard.press('Escape');

  const other = await page.context().newPage();
  await other.goto(app.url());
  for (const tab of [other, page]) await button(tab, 'Settings').click();
  await page.getByRole('combobox', { name: 'Text reader' }).selectOption('tesseract');
  await expect.poll(() => other.getByRole('combobox', { name: 'Text reader' }).inputValue()).toBe('tesseract');
});

it('takes a real drop of a picture, a library and a lesson, whose class can be renamed and removed', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await button(page, 'import a lesson').waitFor();
  const files = ['public/icon-192.png', 'test/fixtures/library-v1.figlens', 'test/fixtures/lesson-v1.figlens-taught'];
  const data = { items: [], files: files.map((path) => resolve(path)), dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 99, y: 99, data });
  await page.getByRole('button', { name: /^(Relabel \d|Keep the lesson)/ }).click();
  expect([await entries(page).count(), await focused(page)]).toEqual([2, 'MAIN']);

  await button(page, 'Rename Western').click();
  await field(page, 'Name').fill('gel or blot');
  await button(page, 'Rename').click();
  expect(await field(page, 'Name').evaluate((input) => input.validationMessage)).toContain('“Gel or blot” already');
  await field(page, 'Name').fill('WESTERN');
  await button(page, 'Rename').click();
  await button(page, 'Remove WESTERN').click();
  await expect.poll(() => page.locator('.census th a').allTextContents()).toEqual(['Dose chart']);
});

it('reaches the map by two keys, where a click only looks', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  await page.reload();
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
  await button(page, 'Skip to the library, map and teaching').press('Enter');
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  const map = page.getByRole('application', { name: 'Map of the panels' });
  await map.press('ArrowRight');
  await map.locator('.map-cursor').click({ force: true });
  expect(await page.getByRole('group', { name: 'Selection' }).count()).toBe(0);
  await button(page, 'Select').click();
  await button(page, 'Relabel…').click();
  await button(page, 'Relabel').click();
  await expect.poll(() => focused(page)).toBe('Map of the panels');
  await page.keyboard.press('t');
  await page.getByRole('heading', { name: 'Teach' }).waitFor();
});

it('on a phone has targets for a finger, pinches, lassoes, and brings a mention into view', async () => {
  const page = await openSaved(await app.newPage({ hasTouch: true, isMobile: true }), app.url());
  await page.setViewportSize({ width: 390, height: 800 });
  const devtools = await page.context().newCDPSession(page);
  /** Each step has a point for each finger, as shares of the stage. */
  async function touch(...steps: number[][][]) {
    const { x, y, width, height } = (await page.getByRole('application').boundingBox())!;
    for (const [index, points] of steps.entries()) {
      const touchPoints = points.map(([u, v], id) => ({ id, x: x + u * width, y: y + v * height }));
      await devtools.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
    }
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  const tooSmall = () =>
    page.locator('button, select, .tabs a, .tick').evaluateAll((all) =>
      all.flatMap((it) => {
        const { width, height } = it.getBoundingClientRect();
        return width && Math.min(width, height) < 43.5 && !it.closest('.skip-links')
          ? [it.ariaLabel ?? it.textContent]
          : [];
      }),
    );
  expect(await tooSmall()).toEqual([]);
  await link(page, 'Figure 1').tap();
  await page.getByRole('application').waitFor();
  expect(await tooSmall()).toEqual([]);
  await touch(
    [
      [0.45, 0.5],
      [0.55, 0.5],
    ],
    [
      [0.4, 0.5],
      [0.6, 0.5],
    ],
    [
      [0.2, 0.5],
      [0.8, 0.5],
    ],
  );
  await expect.poll(async () => parseInt(await page.locator('.zoom span').textContent())).toBeGreaterThan(200);

  const hitIsInView = async () => {
    const { y } = (await page.getByRole('application', { name: 'Page 1' }).locator('.hit').boundingBox())!;
    return y > 150 && y < 800;
  };
  for (let time = 0; time < 2; time++) {
    await button(page, 'Page 1').first().click();
    await expect.poll(hitIsInView).toBe(true);
    await touch([[0.2, 0.95]], [[0.2, 0.5]], [[0.2, 0]]);
  }

  await page.goto(app.url('#view=map'));
  await button(page, 'Lasso').click();
  const lasso = async () => {
    await touch([[0.02, 0.02]], [[0.98, 0.02]], [[0.98, 0.8]], [[0.6, 0.98]], [[0.02, 0.98]]);
    return page.getByRole('group', { name: 'Selection' }).getByText('5 selected').isVisible();
  };
  await expect.poll(lasso, { interval: 500 }).toBe(true);
  expect(await tooSmall()).toEqual([]);
});

it('checks the device from the settings, and copies the result', async () => {
  const page = await app.newPage();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(app.url());
  await button(page, 'Settings').click();
  await button(page, 'Check this device').click();
  await button(page, 'Copy').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/WASM, on one core\n([\w-]+: right \(off by 0\.0\d+\), [\d.]+ ms\n){4}\nWebGPU/);
});
