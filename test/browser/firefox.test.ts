import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { serve } from '../../src/api/node/serve.ts';
import { iou } from '../../src/core/geometry.ts';
import { analyse, folderWith, readRecord } from './harness.ts';

const firefox = which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox', { nothrow: true });

// Playwright drives only its own builds of Firefox; Puppeteer drives the one that users have.
it.skipIf(!firefox)('exports the same figures in Firefox as in Chromium, and copies a dragged word', async () => {
  const downloads = folderWith();
  const extraPrefsFirefox = { 'browser.download.dir': downloads, 'browser.download.folderList': 2 };
  const site = await serve('dist/app', 0);
  const browser = await launch({ browser: 'firefox', executablePath: firefox, extraPrefsFirefox, timeout: 120_000 });
  onTestFinished(() => browser.close().then(site.close));

  const page = await browser.newPage();
  page.setDefaultTimeout(150_000);
  await page.goto(site.url);
  await (
    await page.waitForSelector('input[type=file]:not([webkitdirectory])')
  ).uploadFile(resolve('public/example.pdf'));
  await page.locator('::-p-xpath(//button[normalize-space()="Export JSON" and not(@disabled)])').click();
  const exported = () => readRecord(join(downloads, 'example.pdf.json'));
  await expect.poll(exported).toMatchObject({ problems: [], figures: { length: 3 } });

  await page.locator('::-p-xpath(//a[normalize-space()="Figure 1"])').click();
  const word = await page.waitForSelector('::-p-xpath(//*[local-name()="text"][.="GAPDH"]/preceding-sibling::*)');
  const { x, y, width, height } = await word.boundingBox();
  await page.mouse.move(x - 3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 4, y + height / 2, { steps: 3 });
  await page.mouse.up();
  const pressWithControl = async (key) => {
    await page.keyboard.down(process.platform === 'darwin' ? 'Meta' : 'Control');
    await page.keyboard.press(key);
    await page.keyboard.up(process.platform === 'darwin' ? 'Meta' : 'Control');
  };
  await pressWithControl('c');
  await page.focus('input[type=search]');
  await pressWithControl('v');
  await expect.poll(() => page.$eval('input[type=search]', (input) => input.value)).toBe('GAPDH');

  const { records } = await analyse({ 'example.pdf': readFileSync('public/example.pdf') });
  for (const [i, figure] of exported().figures.entries()) {
    const inChromium = records['example.pdf'].figures[i];
    expect(figure).toMatchObject({ number: inChromium.number, caption: inChromium.caption, type: inChromium.type });
    expect(iou(figure.box, inChromium.box)).toBeGreaterThan(0.98);
  }
  expect(exported().figures[0].text.map((line) => line.text)).toContain('GAPDH');
});
