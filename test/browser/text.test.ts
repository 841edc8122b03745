import fontkit from '@pdf-lib/fontkit';
import { PDFDocument, rgb, StandardFonts } from 'pdf-lib';
import { beforeAll, describe, expect, it } from 'vitest';
import { boundsOf } from '../../src/core/geometry.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { bandOfQuad } from '../../src/stages/text/band.ts';
import { type Label, lettered, SANS } from '../fixtures/lettering.ts';
import { analyse } from './harness.ts';

const column = (texts: string[], size: number, pitch: number): Label[] =>
  texts.map((text, row) => ({ text, size, at: [20, 30 + pitch * row] }));

const SYMBOLS = [
  '10 µm',
  'β-actin',
  'NF-κB',
  'TNF-α',
  '5.2 ± 0.3',
  '37 °C',
  'p ≤ 0.05',
  '2.8 Å',
  'Müller',
  '(iii)',
  '95% CI',
  'ACGTTGCAAGGT',
];
const TICKS = ['250', '200', '150', '100', '50', '25'];
const POWERS = ['5', '3', '1', '-1', '-3'].flatMap((exponent, row): Label[] => [
  { text: '10', at: [20, 30 + 34 * row], size: 16 },
  { text: exponent, at: [38, 24 + 34 * row], size: 11 },
  { text: String(107 - 2 * row), at: [120, 30 + 34 * row], size: 16 },
]);
const TURNED = [
  { text: 'Relative expression', at: [30, 220], degrees: -90 },
  { text: 'Control', at: [90, 200], degrees: -45 },
  { text: 'Membrane', at: [260, 60], degrees: 90 },
  { text: 'Nucleus', at: [100, 50], degrees: 25 },
] satisfies Label[];
// Long enough to cross every upright seam, and so many that some lie on a level one.
const WIDE = Array.from({ length: 40 }, (_, i): Label => ({
  text: `Sample ${100 + i} treated`,
  at: [20 + 36 * i, 30 + 28 * i],
  size: 14,
}));

const steps = Array.from({ length: 8 }, (_, i) => [50 + 40 * i, 150 - 14 * i + 20 * (i % 2)]);
const PLOT = `<g stroke="black" fill="none"><path d="M20 10V220H380"/><path d="M20 190H380" stroke-dasharray="6 4"/>
  <polyline points="${steps.join(' ')}"/>
  ${steps.map(([x, y]) => `<path d="M${x} ${y - 12}v24m-4 0h8m-8 -24h8"/><circle cx="${x}" cy="${y}" r="4" fill="black"/>`).join('')}
  ${steps.map(([x, y]) => `<circle cx="${x + 9}" cy="${y / 3}" r="3.5"/><rect x="${x}" y="203" width="24" height="5" rx="2" fill="#333"/>`).join('')}</g>`;
const CELLS = `<rect width="300" height="200" fill="#061006"/>${steps
  .map(([x, y]) => `<ellipse cx="${x - 30}" cy="${y}" rx="26" ry="17" fill="#1c7a2c"/>`)
  .join('')}`;

/** A figure with live, covered and replaced text, beside a picture that holds more. */
async function mixedPdf() {
  const pdf = await PDFDocument.create();
  pdf.registerFontkit(fontkit);
  const [font, serif] = [await pdf.embedFont(SANS), await pdf.embedFont(StandardFonts.TimesRoman)];
  const page = pdf.addPage([420, 400]);
  const write = (text: string, x: number, y: number) => page.drawText(text, { x, y, size: 10, font });
  const cover = (x: number, y: number) => page.drawRectangle({ x, y, width: 100, height: 16, color: rgb(1, 1, 1) });
  page.drawRectangle({ x: 50, y: 150, width: 320, height: 200, borderWidth: 1, borderColor: rgb(0, 0, 0) });
  write('Wild type', 70, 320);
  write('Контроль', 70, 290);
  write('Hidden draft', 70, 260);
  cover(65, 256);
  write('Old label', 70, 230);
  cover(65, 226);
  write('Knockout', 70, 230);
  const picture = await lettered(
    400,
    300,
    [{ text: 'GAPDH', at: [90, 150], size: 36 }],
    '<rect width="400" height="300" fill="#ddd"/>',
  )
    .png()
    .toBuffer();
  page.drawImage(await pdf.embedPng(picture), { x: 210, y: 200, width: 140, height: 105 });
  page.drawText('Figure 1. Expression in both lines.', { x: 50, y: 130, size: 10, font: serif });
  return pdf.save();
}

let records: Record<string, DocumentRecord>;
const linesOf = (name: string) => records[name].figures[0].text;
const textsOf = (name: string) => linesOf(name).map(({ text }) => text);

describe('reading figures', () => {
  beforeAll(async () => {
    const onCells: Label[] = [
      { text: 'B', at: [12, 72], size: 84, colour: 'white' },
      { text: 'Merge', at: [140, 110], colour: 'yellow' },
      { text: '20 µm', at: [230, 185], colour: 'white' },
    ];
    const files = {
      'symbols.png': await lettered(220, 352, column(SYMBOLS, 18, 27))
        .png()
        .toBuffer(),
      'ticks.jpg': await lettered(120, 110, column(TICKS, 9, 10))
        .jpeg({ quality: 80 })
        .toBuffer(),
      'powers.png': await lettered(200, 230, [...POWERS, { text: 'WT vs. KO', at: [20, 210] }])
        .png()
        .toBuffer(),
      'turned.png': await lettered(300, 240, TURNED).png().toBuffer(),
      'cells.jpg': await lettered(300, 200, onCells, CELLS).blur(0.6).jpeg({ quality: 70 }).toBuffer(),
      'plot.png': await lettered(400, 240, [], PLOT).png().toBuffer(),
      'wide.png': await lettered(1600, 1160, WIDE).png().toBuffer(),
      'label.png': await lettered(52, 14, [{ text: 'STAT3', at: [1, 13] }])
        .png()
        .toBuffer(),
      'standing.png': await lettered(16, 64, [{ text: 'SMAD2', at: [14, 60], degrees: -90 }])
        .png()
        .toBuffer(),
      'speck.png': await lettered(1, 1, []).png().toBuffer(),
      'mixed.pdf': await mixedPdf(),
    };
    ({ records } = await analyse(files, '--skip', 'panels,classes'));
  });

  it('reads Greek letters, signs, accents and sequences', () => {
    expect(textsOf('symbols.png')).toEqual(SYMBOLS);
  });

  it('reads exponents as superscripts, leaves plain numbers plain, and keeps the case of "vs."', () => {
    expect(textsOf('powers.png').join(' ')).toBe('10⁵ 107 10³ 105 10¹ 103 10⁻¹ 101 10⁻³ 99 WT vs. KO');
  });

  it('gives each word its own box', () => {
    const [number, unit] = linesOf('symbols.png')[0].words.map(({ quad }) => boundsOf(quad));
    const errors = [number[0] - 21, number[2] - 39.5, unit[0] - 46, unit[2] - 69.5];
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(3);
  });

  it('keeps close tick labels of six pixels apart', () => {
    expect(textsOf('ticks.jpg')).toEqual(TICKS);
  });

  it.each(TURNED)('reads $text at $degrees°, and knows its direction', ({ text, degrees }) => {
    const line = linesOf('turned.png').find((line) => line.text === text);
    expect(Math.cos(bandOfQuad(line!.quad).angle - (degrees * Math.PI) / 180)).toBeGreaterThan(0.995);
  });

  it('reads a large letter and light text over a blurred micrograph', () => {
    expect(textsOf('cells.jpg')).toEqual(['B', 'Merge', '20 µm']);
  });

  it('takes no marker, dash, error bar or band for text', () => {
    expect(textsOf('plot.png')).toEqual([]);
  });

  it('loses and repeats nothing at the seams of a large figure', () => {
    expect(textsOf('wide.png')).toEqual(WIDE.map(({ text }) => text));
  });

  it('reads a label cut tight, and finds nothing in a speck', () => {
    expect([textsOf('label.png'), textsOf('speck.png')]).toEqual([['STAT3'], []]);
  });

  it('reads a tight label that stands on end', () => {
    expect(textsOf('standing.png')).toEqual(['SMAD2']);
  });

  it("gives the PDF's visible text and the picture's, each once", () => {
    const found = linesOf('mixed.pdf').map(({ text, source }) => `${text} (${source})`);
    expect(found.sort()).toEqual(['GAPDH (ocr)', 'Knockout (pdf)', 'Wild type (pdf)', 'Контроль (pdf)']);
  });
});

it('reads with tesseract.js alone when asked to', async () => {
  const figure = await lettered(300, 240, [...TURNED.slice(0, 2), { text: 'β-actin', at: [180, 40] }])
    .png()
    .toBuffer();
  ({ records } = await analyse({ 'a.png': figure }, '--skip', 'panels,classes', '--reader', 'tesseract'));
  expect(textsOf('a.png')).toEqual(expect.arrayContaining(['Relative expression', 'Control']));
  // Its English model has no Greek, so a β here would have come from the recogniser.
  expect(textsOf('a.png').join()).toMatch(/[^β]-actin/);
});
