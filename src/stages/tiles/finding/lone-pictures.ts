/** Tiles without four sides, which only a panel's class tells of: a specimen on white, or bands on a blot's white ground. */
import { blobBoxesOf } from '../../../core/blobs.ts';
import {
  area,
  boundsOf,
  grow,
  height,
  intersection,
  overlapY,
  shareInside,
  union,
  width,
  type Box,
} from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { TextLine } from '../../../record/schema.ts';
import { tonesOf } from './tones.ts';

const INK = 225;
/** Of the panel. Anything smaller is a speck or an arrow. */
const LEAST_PART = 0.004;
/** No thicker than this, in pixels, it is a rule over the lanes or a tick. */
const RULE = 3;

/** The patches of ink in the panel that are not text. */
function patchesIn(pixels: Pixels, panel: Box, text: TextLine[]): Box[] {
  const region = intersection(panel, [0, 0, pixels.width, pixels.height]).map(Math.round) as Box;
  if (area(region) === 0) return [];
  const lettering = text.map(({ quad }) => grow(boundsOf(quad), 3));
  return blobBoxesOf(tonesOf(pixels, region), INK)
    .map((box) => box.map((side, i) => side + region[i % 2]) as Box)
    .filter(
      (box) => height(box) > RULE && width(box) > RULE && lettering.every((line) => shareInside(box, line) < 0.7),
    );
}

export function specimenIn(pixels: Pixels, panel: Box, text: TextLine[]): Box[] {
  const parts = patchesIn(pixels, panel, text).filter((box) => area(box) > LEAST_PART * area(panel));
  return parts.length > 0 ? [union(parts)] : [];
}

/** A strip for each row of bands that has a label beside it, all as wide as the widest. */
export function bareStripsIn(pixels: Pixels, panel: Box, text: TextLine[]): Box[] {
  const bands = patchesIn(pixels, panel, text).filter(
    (box) => width(box) > 1.5 * height(box) && width(box) > 0.025 * width(panel) && height(box) > 0.04 * width(box),
  );
  const rows: Box[] = [];
  for (const band of bands.toSorted((a, b) => a[1] - b[1])) {
    const last = rows.at(-1);
    if (last && overlapY(last, band) > -RULE) rows[rows.length - 1] = union([last, band]);
    else rows.push(band);
  }
  const names = text.filter((line) => /\p{L}/u.test(line.text)).map(({ quad }) => boundsOf(quad));
  const isNamed = (row: Box) =>
    names.some(
      (name) => overlapY(name, row) > 0.3 * Math.min(height(name), height(row)) && area(intersection(name, row)) === 0,
    );
  const strips = rows.filter(isNamed);
  const [left, , right] = union(strips);
  return strips.map((row, i) => {
    const room = Math.min(row[1] - (strips[i - 1]?.[3] ?? -Infinity), (strips[i + 1]?.[1] ?? Infinity) - row[3]);
    const margin = Math.min(0.4 * height(row), room / 2);
    return intersection(grow([left, row[1], right, row[3]], margin), [0, 0, pixels.width, pixels.height]);
  });
}
