import { describe, expect, test } from 'vitest';
import type { Box } from '../../src/core/geometry.ts';
import { Plate } from '../fixtures/plate.ts';
import { expectPanels, grid, split } from './splitting.ts';

describe('without letters', () => {
  const charts: Box[] = [
    [0, 0, 280, 220],
    [320, 0, 600, 220],
  ];
  const twoCharts = () => new Plate(600, 220).chart(charts[0]).chart(charts[1]);

  test('parts separate charts and keeps their axes', async () => {
    expectPanels(await split(twoCharts()), [null, null], charts);
  });

  test('parts charts that share a title and a key, and gives neither a panel', async () => {
    const plate = new Plate(640, 250).chart([0, 0, 260, 220]).chart([290, 0, 550, 220]);
    plate.write('Days-after-the-first-treatment', 130, 236, 14).frame([570, 60, 640, 140], 1);
    const panels = await split(plate);
    expectPanels(
      panels,
      [null, null],
      [
        [0, 0, 260, 220],
        [290, 0, 640, 220],
      ],
    );
  });

  test('parts a grid of tiles with hairlines between them, of which one is empty', async () => {
    const boxes = grid(3, 2, 1, 120);
    const plate = new Plate(362, 241).fill(boxes[0], [0, 0, 0]);
    boxes.slice(1).forEach((box) => plate.photo(box));
    expectPanels(
      await split(plate, null, 'DMFL'),
      boxes.map(() => null),
      boxes,
    );
  });

  test('parts whole gels, but not the strips of one blot', async () => {
    const plateOf = (boxes: Box[]) => boxes.reduce((plate, box) => plate.photo(box), new Plate(380, 260));
    expect(
      await split(
        plateOf([
          [0, 0, 180, 260],
          [200, 0, 380, 260],
        ]),
        null,
        'GGEL',
      ),
    ).toHaveLength(2);
    expect(
      await split(
        plateOf([
          [0, 0, 380, 120],
          [0, 140, 380, 260],
        ]),
        null,
        'GGEL',
      ),
    ).toHaveLength(1);
  });

  test('leaves whole the steps that an arrow joins, and what the caption calls a scheme', async () => {
    const steps = () => new Plate(440, 180).photo([0, 0, 180, 180]).photo([260, 0, 440, 180]);
    expect(await split(steps())).toHaveLength(2);
    expect(await split(steps().frame([214, 84, 226, 96], 2).fill([224, 86, 226, 94], [255, 255, 255]))).toHaveLength(2);
    expect(await split(steps().arrow(195, 90, 50))).toHaveLength(1);
    expect(await split(steps(), 'Schematic of the assay.')).toHaveLength(1);
  });

  test.each([
    [['1', '2'], 'Liver. (1) Before. (2) After 2 days.'],
    [['i', 'ii'], 'Liver. (i) Before. (ii) After 2 days.'],
  ])('labels panels numbered %s, and gives each its part of the caption', async (labels, caption) => {
    const boxes = grid(2, 1, 10);
    const plate = new Plate(370, 180);
    boxes.forEach((box, i) => plate.photo(box).write(`(${labels[i]})`, box[0] + 4, 4));
    const panels = await split(plate, caption, 'DMLI');
    expectPanels(panels, labels, boxes);
    expect(panels.map((panel) => panel.caption)).toEqual(['Before.', 'After 2 days.']);
  });

  test('leaves whole unlike parts that the classifier calls a flowchart', async () => {
    const plate = new Plate(600, 220).chart([0, 0, 200, 220]).chart([240, 0, 600, 220]);
    expect(await split(plate)).toHaveLength(2);
    expect(await split(plate, null, 'GFLO')).toHaveLength(1);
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
