/** What the splitter's tests share. */
import { expect } from 'vitest';
import { loadNetwork } from '../../bench/load-network.ts';
import { iou, type Box } from '../../src/core/geometry.ts';
import type { Networks } from '../../src/core/network.ts';
import type { Panel } from '../../src/record/schema.ts';
import { CLASS_CODES, type ClassCode } from '../../src/record/taxonomy.ts';
import { splitPanels } from '../../src/stages/panels/split-panels.ts';
import type { Plate } from '../fixtures/plate.ts';

const owners = await loadNetwork('public/models/panel-owners');

/** The real owners' network, and a classifier that always answers `code`. */
const seeing =
  (code: ClassCode): Networks =>
  (name) =>
    name === 'panel-owners'
      ? owners
      : () =>
          Promise.resolve([
            { shape: [1, 30], data: Float32Array.from(CLASS_CODES, (other) => Number(other === code)) },
            { shape: [1, 1], data: Float32Array.of(1) },
          ]);

export const split = (
  plate: Plate,
  caption: string | null = null,
  code: ClassCode = 'GFIG',
  pictures: Box[] | null = null,
) => splitPanels(plate.crop(pictures), { text: plate.text, caption }, seeing(code));

export function expectPanels(panels: Panel[], labels: (string | null)[], boxes: Box[]) {
  expect(panels.map(({ label }) => label)).toEqual(labels);
  panels.forEach(({ box }, i) => expect(iou(box, boxes[i]), `panel ${i} at ${box.join()}`).toBeGreaterThan(0.85));
}

export function grid(columns: number, rows: number, gutter: number, side = 180): Box[] {
  return Array.from({ length: columns * rows }, (_, i) => {
    const [x, y] = [(i % columns) * (side + gutter), Math.floor(i / columns) * (side + gutter)];
    return [x, y, x + side, y + side];
  });
}
