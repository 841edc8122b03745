import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { iou } from '../../src/core/geometry.ts';
import type { Figure } from '../../src/record/schema.ts';
import { analyse } from './harness.ts';

const times = (count: number, draw: (i: number) => string) => Array.from({ length: count }, (_, i) => draw(i)).join('');
const text = (x: number, y: number, words: string, size = 15) =>
  `<text x="${x}" y="${y}" font-size="${size}" font-family="sans-serif">${words}</text>`;
const at = (x: number, y: number, art: string) => `<g transform="translate(${x} ${y})">${art}</g>`;
const png = (width: number, height: number, art: string) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${art}</svg>`))
    .flatten({ background: 'white' })
    .png()
    .toBuffer();

// Each is about 400 by 300.
const chart =
  '<path d="M50 30V270H400" fill="none" stroke="black" stroke-width="2"/>' +
  times(5, (i) => `<rect x="${70 + 65 * i}" y="${200 - 35 * i}" width="40" height="${70 + 35 * i}" fill="#47a"/>`) +
  times(5, (i) => text(70 + 65 * i, 292, `Day ${i}`) + text(18, 270 - 55 * i, `${20 * i}`));
const blot =
  '<filter id="soft" y="-2" height="5"><feGaussianBlur stdDeviation="2"/></filter>' +
  times(3, (row) =>
    at(
      0,
      40 + 90 * row,
      '<rect x="30" width="290" height="75" fill="#ddd" stroke="black"/>' +
        times(
          5,
          (i) => `<ellipse cx="${65 + 55 * i}" cy="38" rx="22" ry="${3 + ((i + 2 * row) % 5)}" filter="url(#soft)"/>`,
        ) +
        text(330, 44, ['p53', 'Bax', 'GAPDH'][row]),
    ),
  );
const flowchart = times(3, (i) =>
  at(
    0,
    110 * i,
    '<path d="M2 2h170v60H2zM228 2h170v60H228zM172 32h56" fill="none" stroke="black"/>' +
      (i < 2 ? '<path d="M87 62v50l-5-9h10l-5 9" stroke="black"/>' : '') +
      text(14, 37, `${['Screened', 'Enrolled', 'Analysed'][i]} (n = ${90 - 9 * i})`) +
      text(240, 37, 'Excluded (n = 9)'),
  ),
);

let figures: Record<string, Figure>;
beforeAll(async () => {
  const lettered = [chart, blot, blot, chart].map((art, i) =>
    at(430 * (i % 2), 330 * (i >> 1), text(0, 26, 'ACBD'[i], 32) + art),
  );
  const { records } = await analyse({
    lettered: await png(830, 630, lettered.join('')),
    unlettered: await png(850, 300, chart + at(450, 0, chart)),
    flowchart: await png(400, 285, flowchart),
  });
  figures = Object.fromEntries(Object.entries(records).map(([name, record]) => [name, record.figures[0]]));
});

it('splits a picture by the letters that it reads, and classifies each panel', () => {
  const { panels, type } = figures.lettered;
  expect(panels.map(({ label, modality }) => `${label} ${modality?.code}`)).toEqual([
    'A GFIG',
    'B GGEL',
    'C GGEL',
    'D GFIG',
  ]);
  expect(iou(panels[1].box, [0, 330, 390, 625])).toBeGreaterThan(0.9);
  expect(type).toBe('mix');
});

it('parts charts that have no letters', () => {
  const panel = {
    label: null,
    modality: { code: 'GFIG', sure: 'GFIG', path: ['G', 'GFIG'], alternatives: { length: 2 } },
  };
  expect(figures.unlettered).toMatchObject({ type: 'graph', panels: [panel, panel] });
});

it('leaves a flowchart whole', () => {
  expect(figures.flowchart).toMatchObject({ type: 'model', panels: [{ modality: { code: 'GFLO' } }] });
});
