import * as fc from 'fast-check';
import { fromArrayBuffer } from 'geotiff';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { iou, width, type Box } from '../../src/core/geometry.ts';
import { imagejTiff } from '../../src/export/imagej-tiff.ts';
import type { ClassCode } from '../../src/record/taxonomy.ts';
import { usersModality } from '../../src/stages/classes/taught-classes.ts';
import { panelCaptions } from '../../src/stages/panels/captions/split-caption.ts';
import { findTiles } from '../../src/stages/tiles/find-tiles.ts';
import { labelTiles } from '../../src/stages/tiles/labels.ts';
import { barsIn } from '../../src/stages/tiles/scale/bars.ts';
import { findScaleBar } from '../../src/stages/tiles/scale/scale-bar.ts';
import { Plate } from '../fixtures/plate.ts';

const WHITE: [number, number, number] = [255, 255, 255];
const DARK: [number, number, number] = [20, 40, 20];

function tissue(x: number, y: number): typeof DARK {
  const shade =
    40 * Math.sin(x / 5 + 2 * Math.sin(y / 17)) * Math.sin(y / 6 + x / 23) + ((x * x * 7 + y * y * 13 + x * y) % 11);
  return [170 + shade, 110 + shade, 160 + shade];
}

function tilesIn(plate: Plate, code: ClassCode, pictures: Box[] | null = null) {
  const box: Box = [0, 0, plate.pixels.width, plate.pixels.height];
  const panels = [{ label: null, box, caption: null, modality: usersModality(code) }];
  return findTiles(plate.crop(pictures), { caption: null, text: plate.text, panels })[0];
}

describe('finding tiles', () => {
  test('finds every photograph of a grid, in reading order, however narrow its gutters', async () => {
    const [count, side] = [fc.integer({ min: 1, max: 3 }), fc.integer({ min: 60, max: 130 })];
    const property = fc.property(count, count, side, fc.integer({ min: 2, max: 20 }), (rows, columns, size, gap) => {
      const plate = new Plate(480, 480);
      const boxes = Array.from({ length: rows * columns }, (_, i): Box => {
        const [x, y] = [i % columns, Math.floor(i / columns)].map((place) => 20 + place * (size + gap));
        return [x, y, x + size, y + size];
      });
      boxes.forEach((box) => plate.fill(box, tissue));
      expect(tilesIn(plate, 'DMLI').map(({ box }, i) => iou(box, boxes[i]) > 0.9)).toEqual(boxes.map(() => true));
    });
    await fc.assert(property, { numRuns: 15 });
  });

  test('gives a panel none of the pictures of its deleted neighbour', () => {
    const plate = new Plate(480, 240).fill([20, 20, 220, 220], tissue).fill([260, 20, 460, 220], tissue);
    const panels = [{ label: null, box: [10, 10, 230, 230], caption: null, modality: usersModality('DMLI') }];
    const [tiles] = findTiles(plate.crop(null), { caption: null, text: [], panels });
    expect(tiles.map(({ box }) => iou(box, [20, 20, 220, 220]) > 0.9)).toEqual([true]);
  });

  test('finds none in a chart, or in what a PDF draws with paths', () => {
    expect(tilesIn(new Plate(400, 300).chart([10, 10, 390, 290]), 'GFIG')).toEqual([]);
    expect(tilesIn(new Plate(400, 300).photo([20, 20, 380, 280]), 'DMLI', [])).toEqual([]);
  });

  test('finds a photograph beside the chart in a panel that is classed as a chart', () => {
    const plate = new Plate(640, 300).chart([10, 10, 390, 290]).fill([420, 50, 620, 250], tissue);
    expect(tilesIn(plate, 'GFIG', [[420, 50, 620, 250]]).map(({ box }) => box)).toEqual([[420, 50, 620, 250]]);
  });

  test('makes strips of the labelled rows of bands on bare paper', () => {
    const plate = new Plate(400, 160).write('ERK', 10, 30).write('Actin', 10, 100);
    for (const y of [32, 102]) for (const x of [120, 190, 260]) plate.fill([x, y, x + 50, y + 12], [30, 30, 30]);
    expect(tilesIn(plate, 'GGEL').map(({ box, rowLabel }) => [rowLabel, box[0] < 120 && box[2] > 310])).toEqual([
      ['ERK', true],
      ['Actin', true],
    ]);
  });
});

describe('labels', () => {
  const stack = (left: number): Box[] => [20, 70, 120].map((top) => [left, top + 20, left + 160, top + 56]);

  test('takes the names beside strips, not their weights or their lanes, and shares them along a row', () => {
    const plate = new Plate(640, 200).write('WT', 120, 20).write('KO', 200, 20);
    ['pAkt', 'Akt', 'Actin'].forEach((name, i) =>
      plate.write(`${60 - i} kDa`, 20, 50 + 50 * i).write(`- ${name}`, 450, 50 + 50 * i),
    );
    const expected = ['pAkt', 'Akt', 'Actin'].map((rowLabel) => ({ rowLabel, columnLabel: null }));
    expect(labelTiles([...stack(100), ...stack(280)], plate.text)).toEqual([...expected, ...expected]);
  });

  test('joins the lines of a label, and keeps the minus of a heading', () => {
    const plate = new Plate(400, 200).write('Cleaved', 10, 70, 12).write('PARP', 30, 86, 12).write('-Dox', 130, 22);
    expect(labelTiles([[100, 44, 200, 144]], plate.text)).toEqual([{ rowLabel: 'Cleaved PARP', columnLabel: '-Dox' }]);
  });
});

describe('scale bars', () => {
  const TILE: Box = [10, 10, 290, 250];
  const micrograph = () => new Plate(300, 300).fill(TILE, DARK);
  function lengthIn({ pixels, text }: Plate, caption: string | null, label: string | null = null) {
    const panel = { label, caption: panelCaptions(caption, [label])[0], modality: usersModality('DMFL') };
    const bar = findScaleBar(TILE, { pixels, text, tiles: [TILE], caption, panel });
    return bar ? (bar.length?.text ?? 'no length') : 'no bar';
  }

  test('measures a bar to a fifth of a pixel, wherever its ends fall', async () => {
    const [start, length] = [
      fc.double({ min: 100, max: 101, noNaN: true }),
      fc.double({ min: 20, max: 150, noNaN: true }),
    ];
    const property = fc.property(start, length, fc.integer({ min: 1, max: 7 }), (left, size, thickness) => {
      const cover = (x: number) => Math.max(0, Math.min(x + 1, left + size) - Math.max(x, left));
      const plate = micrograph().fill(
        [90, 230, 270, 230 + thickness],
        (x) => DARK.map((it) => it + (255 - it) * cover(x)) as typeof DARK,
      );
      expect(barsIn(plate.pixels, TILE).map((bar) => Math.abs(width(bar) - size) < 0.2)).toEqual([true]);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test.each([
    ['Cells. Scale bar, 10 µm.', null, '10 µm'],
    ['Cells in 5 mM glucose (bar = 0.5 mm).', null, '0.5 mm'],
    ['Cells. The 2,000 μm scale bar holds for all.', null, '2,000 µm'],
    ['(A) Fat. (B) Bone. (C) Counts. Scale bars, 20 µm.', 'A', '20 µm'],
    ['(A) Fat. (B) Bone. Scale bars, 20 µm (A) and 500 nm (B).', 'B', '500 nm'],
    ['(A) Fat. (B) Bone. Scale bars: A, 20 µm; B, 500 nm.', 'A', '20 µm'],
    ['a, Fat. b, Skin. c, Bone. Scale bar, 1 mm. Scale bars in a–b, 5 µm.', 'b', '5 µm'],
    ['(A) Fat. Scale bar, 20 µm. (B) Bone.', 'B', 'no length'],
    ['Cells. Scale bars, 50 µm (top) and 10 µm (bottom).', null, 'no length'],
    ['Cells. Scale bars, 50 and 10 µm.', null, 'no length'],
    ['Cells. Scale bar, 50 mm.', null, 'no length'],
    ['Cells of 10 µm. Error bars, 1 SD.', null, 'no length'],
  ])('takes from "%s", for panel %s: %s', (caption, label, expected) => {
    expect(lengthIn(micrograph().fill([200, 232, 270, 237], WHITE), caption, label)).toBe(expected);
  });

  test('reads the label beside a bar, unless the legend contradicts it', () => {
    const plate = micrograph().fill([200, 232, 270, 237], WHITE).write('10 um', 208, 212, 14, WHITE);
    expect([null, 'Scale bar, 10 µm.', 'Scale bar, 100 µm.'].map((caption) => lengthIn(plate, caption))).toEqual([
      '10 µm',
      '10 µm',
      'no length',
    ]);
  });

  test('gives no length where a second bar may be the one meant', () => {
    const plate = micrograph().fill([200, 232, 270, 237], WHITE).fill([30, 232, 70, 237], WHITE);
    expect(lengthIn(plate, 'Scale bar, 10 µm.')).toBe('no length');
  });

  test('finds a very short bar only if the legend speaks of one, and does not measure it', () => {
    const plate = micrograph().fill([260, 232, 274, 235], WHITE);
    expect(['Bar, 50 µm.', 'Cells.'].map((caption) => lengthIn(plate, caption))).toEqual(['no length', 'no bar']);
  });

  test('leaves a short bar of low contrast, whose ends cannot be placed well', () => {
    const pink = new Plate(300, 300).fill(TILE, [220, 130, 190]).fill([250, 232, 270, 237], WHITE);
    expect(lengthIn(pink, 'Bar, 50 µm.')).toBe('no bar');
  });

  test('finds a bar under its picture, and takes no frame for one', () => {
    expect(lengthIn(micrograph().fill([220, 262, 290, 267], [0, 0, 0]), 'Bar, 5 µm.')).toBe('5 µm');
    expect(lengthIn(micrograph().frame([180, 170, 260, 235], 3, WHITE), 'Bar, 5 µm.')).toBe('no bar');
  });
});

test.each([
  [2.5e-10, 4, 'nm'],
  [2.5e-7, 4, 'micron'],
  [2e-4, 5, 'mm'],
])('a TIFF of %s metres a pixel has %s pixels to the %s', async (size, count, unit) => {
  const { pixels } = new Plate(7, 5).photo([0, 0, 7, 5]);
  const file = imagejTiff(pixels, size);
  expect(await sharp(file).ensureAlpha().raw().toBuffer()).toEqual(Buffer.from(pixels.data));
  const { fileDirectory } = await (await fromArrayBuffer(file.buffer)).getImage();
  const [numerator, denominator] = (await fileDirectory.loadValue(282)) as number[];
  expect([numerator / denominator, await fileDirectory.loadValue(270)]).toEqual([
    count,
    `ImageJ=1.54\nunit=${unit}\n\0`,
  ]);
});
