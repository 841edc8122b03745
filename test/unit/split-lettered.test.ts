import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { area, iou, shareInside, type Box } from '../../src/core/geometry.ts';
import { gather } from '../../src/stages/panels/ink/gather.ts';
import { Plate } from '../fixtures/plate.ts';
import { expectPanels, grid, split } from './splitting.ts';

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

  test('gives letters below to the row above, though the next row reaches up between them', async () => {
    const plate = new Plate(600, 400).chart([0, 0, 280, 150]).chart([320, 0, 600, 150]);
    plate
      .write('(a)', 125, 160)
      .write('(b)', 445, 160)
      .chart([200, 166, 420, 345])
      .write('Dose', 280, 358, 12)
      .write('(c)', 295, 384);
    const boxes: Box[] = [
      [0, 0, 280, 176],
      [320, 0, 600, 176],
      [200, 166, 420, 400],
    ];
    expectPanels(await split(plate, '(a) One. (b) Two. (c) Three.'), ['a', 'b', 'c'], boxes);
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

  test('finds a letter that was not read by its glyph, where the gutters would mislead', async () => {
    const plate = new Plate(640, 200).write('A', 0, 0).write('B', 330, 0).unread().write('C', 500, 0);
    plate.photo([0, 24, 140, 200]).photo([180, 24, 322, 200]).photo([330, 24, 490, 200]).photo([500, 24, 640, 200]);
    const boxes: Box[] = [
      [0, 0, 322, 200],
      [330, 0, 490, 200],
      [500, 0, 640, 200],
    ];
    expectPanels(await split(plate, '(A) One. (B) Two. (C) Three.'), ['A', 'B', 'C'], boxes);
  });

  test('follows the letters past the few that the caption names', async () => {
    const boxes = grid(4, 2, 10, 150);
    const plate = new Plate(630, 310);
    const letters = [...'abcdefgh'];
    boxes.forEach((box, i) => plate.photo(box).write(`(${letters[i]})`, box[0] + 4, box[1] + 4));
    expectPanels(await split(plate, 'Cells. (a and b) Controls.'), letters, boxes);
  });

  test('makes no panel for a letter that the caption names but that is on the next page', async () => {
    const plate = new Plate(600, 630);
    const boxes: Box[] = [0, 210, 420].map((y) => [0, y, 600, y + 200]);
    boxes.forEach(([, y], i) => {
      for (const [x0, , x1] of grid(3, 1, 30)) plate.photo([x0, y, x1, y + 178]);
      plate.write(`(${'ABC'[i]})`, 284, y + 184);
    });
    expectPanels(await split(plate, '(A) One. (B) Two. (C) Three. (D) Four.'), ['A', 'B', 'C'], boxes);
  });

  test.each([
    ['by its seams', null],
    ["by the PDF's picture", [[380, 230, 580, 380] as Box]],
  ])('finds an inset with a letter of its own %s', async (_, pictures) => {
    const boxes: Box[] = [
      [0, 0, 600, 400],
      [380, 230, 580, 380],
    ];
    const plate = new Plate(600, 400).photo(boxes[0]).photo(boxes[1], TINTS[1]).write('A', 6, 6).write('B', 386, 236);
    expectPanels(await split(plate, '(A) Liver. (B) Detail.', 'DMLI', pictures), ['A', 'B'], boxes);
  });

  test('parts panels that interlock, so that no straight cut is clean', async () => {
    const boxes: Box[] = [
      [0, 0, 330, 190],
      [350, 0, 600, 250],
      [0, 210, 270, 460],
      [290, 270, 600, 460],
    ];
    const plate = new Plate(600, 460);
    boxes.forEach(([x0, y0, x1, y1], i) => plate.write('ABCD'[i], x0, y0).photo([x0 + 20, y0, x1, y1], TINTS[i]));
    expectPanels(await split(plate, '(A–D) Liver.'), ['A', 'B', 'C', 'D'], boxes);
  });

  test('gives a panel the tiles with which it reaches round a corner', async () => {
    const plate = new Plate(600, 420).write('A', 0, 0).write('B', 350, 0).write('C', 220, 220);
    plate.photo([20, 0, 330, 190]).photo([20, 220, 190, 420]).photo([370, 0, 600, 190]).photo([240, 220, 600, 420]);
    const boxes: Box[] = [
      [0, 0, 330, 420],
      [350, 0, 600, 190],
      [220, 220, 600, 420],
    ];
    expectPanels(await split(plate, '(A–C) Liver.'), ['A', 'B', 'C'], boxes);
  });

  test('gives a panel all its height, though its lower part lies level with the next row', async () => {
    const plate = new Plate(600, 400).write('A', 0, 0).write('B', 0, 210).write('C', 170, 210).write('D', 340, 0);
    plate.chart([20, 10, 320, 190]).photo([20, 210, 150, 400]).photo([190, 210, 320, 400]);
    plate.chart([360, 10, 600, 190]).chart([360, 215, 600, 400]);
    const boxes: Box[] = [
      [0, 0, 320, 190],
      [0, 210, 150, 400],
      [170, 210, 320, 400],
      [340, 0, 600, 400],
    ];
    expectPanels(await split(plate, '(A–D) Liver.'), ['A', 'B', 'C', 'D'], boxes);
  });

  test.each([
    [['A1', 'A2', 'B1', 'B2'], ['A1', 'A2', 'B1', 'B2'], '(A) Liver. (B) Skin.'],
    [['A', "A'", 'B', 'B’'], ['A', 'A′', 'B', 'B′'], '(A) Liver. (B) Skin.'],
    [['a(i)', 'a(ii)', 'b', 'c'], ['a(i)', 'a(ii)', 'b', 'c'], '(a) Liver. (b, c) Skin.'],
  ])('gives each of %s its own panel', async (printed, labels, caption) => {
    const boxes = grid(2, 2, 10);
    const plate = new Plate(370, 370);
    boxes.forEach((box, i) => plate.photo(box, TINTS[i]).write(printed[i], box[0] + 4, box[1] + 4));
    const panels = await split(plate, caption);
    expectPanels(panels, labels, boxes);
    expect(panels.map((panel) => panel.caption)).toEqual(['Liver.', 'Liver.', 'Skin.', 'Skin.']);
  });

  test('does not take clones named A1 and A2 for panels', async () => {
    const plate = new Plate(600, 260).chart([0, 20, 280, 240]).chart([320, 20, 600, 240]);
    plate.write('A', 0, 0).write('B', 320, 0);
    ['A1', 'A2', 'B1', 'B2'].forEach((clone, i) => plate.write(clone, 42 + 40 * i, 246, 12));
    expect((await split(plate, '(A) One. (B) Two.')).map(({ label }) => label)).toEqual(['A', 'B']);
  });

  test('keeps an axis title that stands to the left of the letter with its own chart', async () => {
    const plate = new Plate(640, 220).write('A', 20, 0).chart([20, 20, 240, 220]).fill([0, 70, 10, 150], [0, 0, 0]);
    plate.write('B', 420, 0).chart([420, 20, 640, 220]).fill([400, 70, 410, 150], [0, 0, 0]);
    expectPanels(
      await split(plate, '(A) One. (B) Two.'),
      ['A', 'B'],
      [
        [0, 0, 240, 220],
        [400, 0, 640, 220],
      ],
    );
  });

  test('makes no panel of a footnote, where the last letter was not read', async () => {
    const boxes: Box[] = [
      [0, 0, 290, 220],
      [310, 0, 600, 220],
    ];
    const plate = new Plate(600, 400).chart(boxes[0]).chart(boxes[1]).write('A', 0, 0);
    for (let y = 260; y < 390; y += 14) plate.write('Ratios are means of three trials, and bars show errors', 0, y, 11);
    const panels = await split(plate, '(A) Liver. (B) Kidney.');
    expect(panels.map(({ label }) => label)).toEqual(['A', 'B']);
    expect(panels[1].box[1]).toBeLessThan(10);
  });

  test('gives no panel a hairline along the edge of the crop', async () => {
    const boxes: Box[] = [
      [0, 0, 200, 200],
      [300, 0, 600, 380],
    ];
    const plate = new Plate(600, 400).photo(boxes[0]).photo(boxes[1]).fill([0, 399, 200, 400], [0, 0, 0]);
    expectPanels(await split(plate.write('A', 4, 4).write('B', 304, 4), '(A) Liver. (B) Kidney.'), ['A', 'B'], boxes);
  });

  test('draws boxes round the specimens of a black plate', async () => {
    const boxes: Box[] = [
      [40, 50, 260, 250],
      [360, 50, 580, 250],
    ];
    const plate = new Plate(640, 300, [0, 0, 0]);
    boxes.forEach(([x0, y0, x1, y1], i) => {
      const isInside = (x: number, y: number) => Math.hypot((x - x0) / 110 - 1, (y - y0) / 100 - 1) < 1;
      plate.fill([x0, y0, x1, y1], (x, y) => (isInside(x, y) ? TINTS[3] : [0, 0, 0]));
      plate.write('AB'[i], x0, y0, 16, [255, 255, 255]);
    });
    expectPanels(await split(plate, '(A) Dorsal. (B) Ventral.'), ['A', 'B'], boxes);
  });

  test.each<[string, (plate: Plate) => Plate]>([
    ['a thick frame', (plate) => plate.frame([0, 0, 640, 260], 12, [250, 220, 210])],
    [
      'a frame that is open below',
      (plate) => plate.frame([0, 0, 640, 260], 2).fill([2, 258, 638, 260], [255, 255, 255]),
    ],
    ["the page's rule", (plate) => plate.fill([0, 0, 640, 3], [160, 30, 60])],
  ])('leaves %s out of the boxes', async (_, decorate) => {
    const boxes: Box[] = [
      [110, 40, 310, 230],
      [330, 40, 530, 230],
    ];
    const plate = decorate(new Plate(640, 260));
    boxes.forEach((box, i) => plate.photo(box).write('AB'[i], box[0] + 4, box[1] + 4));
    expectPanels(await split(plate), ['A', 'B'], boxes);
  });

  test('finds any rows of lettered photos, wherever the letters stand and with one of them unread', async () => {
    const rows = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 3 });
    const place = fc.constantFrom([0, 0], [1, 0], [0, 1], [1, 1], [0.5, 1]);
    await fc.assert(
      fc.property(rows, place, fc.integer({ min: 2, max: 20 }), fc.nat(8), async (counts, [u, v], gutter, unread) => {
        const boxes = counts.flatMap((count, row) =>
          Array.from({ length: count }, (_, i): Box => [
            (360 * i) / count,
            130 * row,
            (360 * (i + 1)) / count - gutter,
            130 * (row + 1) - gutter,
          ]),
        );
        const letters = boxes.map((_, i) => 'ABCDEFGHI'[i]);
        const plate = new Plate(360, 130 * counts.length);
        boxes.forEach(([x0, y0, x1, y1], i) => {
          plate
            .photo(boxes[i], TINTS[i % 4])
            .write(letters[i], Math.round(x0 + 4 + u * (x1 - x0 - 18)), y0 + 4 + v * (y1 - y0 - 24));
          if (i === unread) plate.unread();
        });
        expectPanels(await split(plate, `(A–${letters.at(-1)}) Liver.`), letters, boxes);
      }),
      { seed: 1, numRuns: 25 },
    );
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

test('a list stays with its panel to the last line, though that touches the next panel', () => {
  const lines = [110, 130, 150].map((top) => ({ box: [10, top, 90, top + 10] as Box, home: 0 }));
  const below: Box = [0, 161, 100, 300];
  expect(gather([[0, 0, 100, 100], below], lines)).toEqual([[0, 0, 100, 160], below]);
});

test('any figure, however small or blank, gives panels that lie inside it, none a copy of another', async () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const side = fc.integer({ min: 1, max: 200 });
  await fc.assert(
    fc.property(side, side, fc.array(fc.tuple(share, share), { maxLength: 4 }), async (width, height, spots) => {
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
        for (const other of boxes.slice(0, i)) expect(iou(box, other)).toBeLessThan(0.5);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});
