/** Scores tiles' boxes, blot strips' row labels and scale bars: node bench/tiles/tiles.ts TRUTH RESULTS */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centre, containsPoint, grow, iou, type Box, type Point } from '../../src/core/geometry.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { tilesOf } from '../../src/record/tiles-of.ts';
import { F1, Mean, Tallies } from '../accuracy/tally.ts';
import { printTable } from '../support.ts';

interface Truth {
  file: string;
  /** All of the file's tiles. */
  tiles?: Box[];
  /** By a point in each. */
  strips?: { at: Point; rowLabel: string }[];
  /** All of its bars. The scale is null where the paper does not state it. */
  bars?: { at: Point; metresPerUnit: number | null }[];
}

const SAME_BOX = 0.8;
const SAME_SCALE = 0.03;
/** In points, from a bar's box to its true middle. */
const SAME_PLACE = 3;

/** Spaces, and the forms of dashes and superscripts, aside. */
const plain = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\s/g, '')
    .replace(/[‐-―−]/g, '-');

const [truthPath, results] = process.argv.slice(2);
const [boxes, shares] = [new F1(), new Tallies(Mean)];
for (const { file, ...truth } of (JSON.parse(readFileSync(truthPath, 'utf8')) as { figures: Truth[] }).figures) {
  const { figures } = JSON.parse(readFileSync(join(results, `${file}.json`), 'utf8')) as DocumentRecord;
  const tiles = figures.flatMap(tilesOf).map(({ tile }) => tile);
  const check = (measure: string, isRight: boolean, ...what: unknown[]) => {
    shares.of(measure).add(isRight);
    if (!isRight) console.error(file, measure, ...what);
  };
  if (truth.tiles) {
    const right = truth.tiles.filter((box) => tiles.some((tile) => iou(tile.box, box) >= SAME_BOX)).length;
    boxes.right += right;
    boxes.actual += truth.tiles.length;
    boxes.predicted += tiles.length;
    if (right < Math.max(tiles.length, truth.tiles.length))
      console.error(file, `${right} right of ${tiles.length}, for ${truth.tiles.length}`);
  }
  for (const { at, rowLabel } of truth.strips ?? []) {
    const given = tiles.find(({ box }) => containsPoint(box, at))?.rowLabel;
    check('rowLabels', plain(given ?? '') === plain(rowLabel), rowLabel, given);
  }
  if (!truth.bars) continue;
  const bars = tiles.flatMap(({ scaleBar }) => scaleBar ?? []);
  const isAt = (box: Box, at: Point) => containsPoint(grow(box, SAME_PLACE), at);
  for (const { at, metresPerUnit } of truth.bars) {
    const bar = bars.find(({ box }) => isAt(box, at));
    check('barsFound', bar !== undefined, at);
    if (metresPerUnit) shares.of('scalesGiven').add(Boolean(bar?.metresPerUnit));
  }
  for (const { box, metresPerUnit } of bars) {
    const wanted = truth.bars.find(({ at }) => isAt(box, at))?.metresPerUnit ?? NaN;
    if (metresPerUnit) check('scalesRight', Math.abs(metresPerUnit / wanted - 1) <= SAME_SCALE, centre(box));
  }
}
const means = [...shares.byName].map(([name, { value, count }]) => [`${name} (${count})`, value] as const);
printTable({ [results]: { [`tiles (${boxes.actual})`]: boxes.value, ...Object.fromEntries(means) } });
