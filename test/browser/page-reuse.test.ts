import sharp from 'sharp';
import { expect, it } from 'vitest';
import { ARTICLE } from '../fixtures/jats.ts';
import { difference, onWhite } from '../fixtures/pictures.ts';
import { folderWith, useApp } from './harness.ts';
import { button, download, entries, expectCards, link, openSaved, pickWith } from './workbench.ts';

const app = useApp();

it('copies a figure with its citation, and saves it at any resolution or as vector art', async () => {
  const page = await openSaved(await app.newPage({ permissions: ['clipboard-read', 'clipboard-write'] }), app.url());
  await link(page, 'Figure 2').click();
  const choose = async (action: string) => {
    await button(page, 'Cite or save the figure').click();
    await button(page, action).click();
  };
  const save = async (form: RegExp, dpi = '600') => {
    await choose('Save as…');
    await page.getByRole('radio', { name: form }).check();
    await page.getByRole('spinbutton').fill(dpi);
    return (await download(page, button(page, 'Save'))).bytes;
  };

  await choose('Copy with its citation');
  await page.getByText('Copied').waitFor();
  const copied = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const [text, html] = await Promise.all(
      ['text/plain', 'text/html'].map(async (type) => (await item.getType(type)).text()),
    );
    return { text, html, types: item.types };
  });
  expect(copied.text).toMatch(/^Figure 2 from \S/);
  expect(copied.html).toContain('<img src="data:image/png');
  expect(copied.types).toContain('image/png');

  const png = await save(/PNG at/, '100');
  const { width, height, density } = await sharp(png).metadata();
  expect(density).toBe(100);
  expect((await sharp(await save(/PNG at/, '200')).metadata()).width / width).toBeCloseTo(2, 1);

  const svg = await save(/SVG/);
  expect(String(svg).match(/<path/g)!.length).toBeGreaterThan(50);
  const drawn = sharp(svg, { density: 200 }).resize(width, height, { fit: 'fill' });
  expect(await difference(await drawn.png().toBuffer(), png)).toBeLessThan(4);

  // Figure 1 is one embedded picture, which is what its crop holds too.
  await button(page, 'Previous figure').click();
  await page.getByRole('heading', { name: 'Figure 1', exact: true }).waitFor();
  const crop = (await download(page, button(page, 'Download the figure'))).bytes;
  expect(await difference(await save(/own pixels/), crop)).toBe(0);
});

it('takes a folder with an article and its pictures as one document', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  const picture = await (await onWhite()).png().toBuffer();
  const folder = folderWith({ 'article.xml': ARTICLE, 'fig1.png': picture, 'images/fig2.png': picture });
  await pickWith(page, button(page, 'choose a folder'), folder);
  await expectCards(page, 'Figure 1', 'Figure 2');
  expect(await entries(page).count()).toBe(1);
});
