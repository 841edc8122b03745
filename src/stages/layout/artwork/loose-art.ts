/** Artwork that no caption on its page claims. */
import { least, sum } from '../../../core/collections.ts';
import { area, height, shareInside, width, type Box } from '../../../core/geometry.ts';
import type { Placement } from '../../../record/schema.ts';
import { hullOf } from '../page/boxes.ts';
import { place } from './placement.ts';
import { growRegions, isArt, type Region } from './regions.ts';
import type { Piece } from './scene.ts';
import { linesIn, type Sheet } from '../page/sheet.ts';
import { emsWide, PROSE_WIDTH, type BodyStyle } from '../page/typography.ts';

export interface LooseArt extends Placement {
  /** Whether it is surely artwork, and no table, masthead or box of text. */
  isPictorial: boolean;
}

/** In points. Logos, badges and equations are smaller one way or the other. */
const LEAST = { side: 55, area: 11000, seed: 100 };
/** Shares of the artwork's area, a count of curved or slanted shapes, and a width in points. */
const PICTORIAL = { pictures: 0.4, shapes: 8, spread: 0.4, text: 0.16, portraitWidth: 110 };

export function looseArt(pieces: Piece[], walls: Box[], sheet: Sheet, body: BodyStyle): LooseArt[] {
  const found: LooseArt[] = [];
  const mastheadEnd = titleOf(sheet, body)?.[3] ?? 0;
  let free = pieces.filter(({ box }) => box[1] >= mastheadEnd);
  for (;;) {
    const seed = least(free.filter(isArt), ({ box }) => -area(box));
    if (!seed || area(seed.box) < LEAST.seed) return found;
    const region: Region = { box: seed.box, pieces: [seed] };
    free = growRegions([region], free, [...walls, ...found.map(({ box }) => box)]);
    const { box } = region;
    const extent = hullOf(region.pieces.filter(isArt));
    if (Math.min(width(extent), height(extent)) < LEAST.side || area(extent) < LEAST.area) continue;
    found.push({ ...place(box, 0, sheet), isPictorial: isPictorial(box, sheet) });
  }
}

/** The box of an article's title, on a first page. All above it is the journal's. */
function titleOf({ page, lines, height }: Sheet, body: BodyStyle): Box | undefined {
  const long = lines.filter((line) => line.rotation === 0 && line.text.length > 18 && line.box[1] < height / 2);
  const title = least(long, ({ size }) => -size);
  return page <= 2 && title && title.size > 1.25 * body.size && lines.some((line) => emsWide(line) > PROSE_WIDTH)
    ? title.box
    : undefined;
}

function isPictorial(box: Box, sheet: Sheet): boolean {
  const lines = linesIn(box, sheet);
  if (sum(lines, (line) => area(line.box)) > PICTORIAL.text * area(box)) return false;
  const marks = sheet.marks.filter((mark) => shareInside(mark.box, box) > 0.9);
  const pictures = marks.filter(({ kind }) => kind === 'picture');
  if (sum(pictures, (picture) => area(picture.box)) > PICTORIAL.pictures * area(box)) {
    // Authors' portraits stand one under another.
    return width(box) > PICTORIAL.portraitWidth;
  }
  // The corners of a rounded frame are shapes too, but they lie on the rim.
  const [x0, y0, x1, y1] = box;
  const shapes = marks.filter(
    ({ kind, box }) => kind === 'drawing' && box[0] > x0 + 8 && box[2] < x1 - 8 && box[1] > y0 && box[3] < y1,
  );
  return shapes.length >= PICTORIAL.shapes && area(hullOf(shapes)) > PICTORIAL.spread * area(box);
}
