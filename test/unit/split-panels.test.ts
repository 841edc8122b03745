import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { area, iou, shareInside, type Box } from '../../src/core/geometry';
import type { Networks } from '../../src/core/network';
import type { Panel } from '../../src/core/record';
import { CLASS_CODES, type ClassCode } from '../../src/core/taxonomy';
import { splitPanels } from '../../src/panels/split-panels';
import { Plate } from '../fixtures/plate';

const seeing =
  (code: ClassCode): Networks =>
  () =>
  () =>
    Promise.resolve([
      { shape: [1, 30], data: Float32Array.from(CLASS_CODES, (other) => Number(other === code)) },
      { shape: [1, 1], data: Float32Array.of(1) },
    ]);

const split = (plate: Plate, caption: string | null = null, code: ClassCode = 'GFIG', pictures: Box[] | null = null) =>
  splitPanels(plate.crop(pictures), { text: plate.text, caption }, seeing(code));

function expectPanels(panels: Panel[], labels: (string | null)[], boxes: Box[]) {
  expect(panels.map(({ label }) => label)).toEqual(labels);
  panels.forEach(({ box }, i) => expect(iou(box, boxes[i]), `panel ${i} at ${box.join()}`).toBeGreaterThan(0.85));
}

function grid(columns: number, rows: number, gutter: number, side = 180): Box[] {
  return Array.from({ length: columns * rows }, (_, i) => {
    const [x, y] = [(i % columns) * (side + gutter), Math.floor(i / columns) * (side + gutter)];
    return [x, y, x + side, y + side];
  });
}

const TINTS: [number, number, number][] = [
  [190, 120, 170],
  [90, 150, 90],
  [60, 90, 160],
  [200, 170, 90],
];

describe('with letters', () => {
  test.each([
    ['white', 8, 255],
    ['black', 8, 0],
    ['no', 0, 255],
  ])('parts photos across %s gutters', async (_, gutter, tone) => {
    const boxes = grid(2, 2, gutter);
    const plate = new Plate(360 + gutter, 360 + gutter, [tone, tone, tone]);
    boxes.forEach((box, i) => plate.photo(box, TINTS[i]).write('ABCD'[i], box[0] + 6, box[1] + 6, 16, [255, 255, 255]));
    expectPanels(await split(plate), ['A', 'B', 'C', 'D'], boxes);
  });

  test('keeps tiles under one letter together, and gives each panel its part of the caption', async () => {
    const plate = new Plate(600, 440).write('a', 0, 0).write('b', 0, 240).write('c', 310, 240);
    for (const [x0, y0, x1, y1] of grid(3, 1, 30)) plate.photo([x0, y0 + 24, x1, y1 + 24]);
    plate.chart([0, 260, 280, 440]).chart([310, 260, 600, 440]);
    const panels = await split(plate, 'Liver. a Sections. b Weight. c Length.');
    expectPanels(
      panels,
      ['a', 'b', 'c'],
      [
        [0, 0, 600, 204],
        [0, 240, 280, 440],
        [310, 240, 600, 440],
      ],
    );
    expect(panels.map(({ caption }) => caption)).toEqual(['Sections.', 'Weight.', 'Length.']);
  });

  test('gives a letter below a panel to the panel above it', async () => {
    const plate = new Plate(200, 450).photo([0, 0, 200, 190]).write('(a)', 85, 206);
    plate.photo([0, 228, 200, 418]).write('(b)', 85, 434);
    const panels = await split(plate);
    expectPanels(
      panels,
      ['a', 'b'],
      [
        [0, 0, 200, 222],
        [0, 228, 200, 450],
      ],
    );
    expect(panels[0].box[3]).toBeGreaterThanOrEqual(222);
  });

  test('follows the letters down columns and leaves an inset in its panel', async () => {
    const plate = new Plate(600, 400).photo([0, 0, 200, 195]).photo([0, 205, 200, 400]).photo([210, 0, 600, 400]);
    plate.photo([450, 250, 600, 400], TINTS[1]).write('A', 4, 4).write('B', 4, 209).write('C', 214, 4);
    expectPanels(
      await split(plate),
      ['A', 'B', 'C'],
      [
        [0, 0, 200, 195],
        [0, 205, 200, 400],
        [210, 0, 600, 400],
      ],
    );
  });

  test('supplies a letter that only the caption names', async () => {
    const boxes = grid(3, 1, 12);
    const plate = new Plate(564, 180);
    boxes.forEach((box) => plate.photo(box));
    plate.write('A', 4, 4).write('C', 388, 4);
    expectPanels(await split(plate, '(A) One. (B) Two. (C) Three.'), ['A', 'B', 'C'], boxes);
  });

  test('supplies a letter that is missing between two that were read', async () => {
    const boxes = grid(2, 2, 12);
    const plate = new Plate(372, 372);
    boxes.forEach((box) => plate.photo(box));
    plate.write('A', 4, 4).write('B', 196, 4).write('D', 196, 196);
    expectPanels(await split(plate), ['A', 'B', 'C', 'D'], boxes);
  });

  test('is not misled by a small copy of a letter in another panel', async () => {
    const plate = new Plate(600, 240).chart([0, 20, 280, 240]).chart([320, 20, 600, 240]);
    plate.write('B', 320, 0).write('B', 100, 30, 12);
    expectPanels(
      await split(plate, '(A) One. (B) Two.'),
      ['A', 'B'],
      [
        [0, 20, 280, 240],
        [320, 0, 600, 240],
      ],
    );
  });

  test('does not take the letters over bars for panel letters', async () => {
    const plate = new Plate(400, 300).chart([0, 0, 400, 300]);
    plate.write('a', 48, 14, 12).write('b', 88, 38, 12).write('c', 128, 62, 12);
    expect(await split(plate, 'Bars with different letters differ.')).toHaveLength(1);
  });

  test('does not cut one chart whose curves the caption letters', async () => {
    expect(await split(new Plate(400, 300).chart([0, 0, 400, 300]), 'Spectra of (a) water and (b) ice.')).toHaveLength(
      1,
    );
  });
});

describe('without letters', () => {
  const charts: Box[] = [
    [0, 0, 280, 220],
    [320, 0, 600, 220],
  ];
  const twoCharts = () => new Plate(600, 220).chart(charts[0]).chart(charts[1]);

  test('parts separate charts and keeps their axes', async () => {
    expectPanels(await split(twoCharts()), [null, null], charts);
  });

  test('leaves whole what the classifier calls a flowchart', async () => {
    expect(await split(twoCharts(), null, 'GFLO')).toHaveLength(1);
  });

  test('leaves a forest plot with its columns of text', async () => {
    const plate = new Plate(600, 240).chart([300, 0, 600, 240]);
    for (let y = 0; y < 230; y += 24) plate.write('Smith-and-others-2019-0.93', 0, y, 14);
    expect(await split(plate)).toHaveLength(1);
  });

  test('does not cut along the blocks of an enlarged JPEG', async () => {
    const tone = (x: number, y: number) => 60 + ((37 * Math.floor(x / 24) + 53 * Math.floor(y / 24)) % 120);
    const plate = new Plate(480, 360).fill([0, 0, 480, 360], (x, y) => [tone(x, y), 90, 140]);
    expect(await split(plate, null, 'DMLI')).toHaveLength(1);
  });

  test('sees through a frame round the figure', async () => {
    const plate = new Plate(640, 260, [0, 0, 0]).fill([2, 2, 638, 258], [255, 255, 255]);
    const framed: Box[] = [
      [20, 20, 300, 240],
      [340, 20, 620, 240],
    ];
    expectPanels(await split(plate.chart(framed[0]).chart(framed[1])), [null, null], framed);
  });

  test("parts like photos at the edges of the PDF's pictures, but not one photo stored in strips", async () => {
    const plate = new Plate(400, 200).photo([0, 0, 400, 200]);
    const pair = grid(2, 1, 0, 200);
    expectPanels(await split(plate, null, 'DMLI', pair), [null, null], pair);
    expect(
      await split(plate, null, 'DMLI', [
        [0, 0, 400, 100],
        [0, 100, 400, 200],
      ]),
    ).toHaveLength(1);
  });
});

test('any figure, however small or blank, gives panels that lie inside it and apart', async () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const side = fc.integer({ min: 1, max: 200 });
  await fc.assert(
    fc.asyncProperty(side, side, fc.array(fc.tuple(share, share), { maxLength: 4 }), async (width, height, spots) => {
      const plate = new Plate(width, height);
      spots.forEach(([u, v], i) => {
        const [x, y] = [Math.floor(u * width), Math.floor(v * height)];
        plate.photo([x, y, Math.min(width, x + 70), Math.min(height, y + 70)]);
        if (x + 12 < width && y + 16 < height) plate.write('ABCD'[i], x, y);
      });
      const boxes = (await split(plate, '(A) One. (B) Two.')).map(({ box }) => box);
      expect(boxes.length).toBeGreaterThan(0);
      boxes.forEach((box, i) => {
        expect(area(box)).toBeGreaterThan(0);
        expect(shareInside(box, [0, 0, width, height])).toBeCloseTo(1);
        for (const other of boxes.slice(0, i)) expect(iou(box, other)).toBe(0);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});
