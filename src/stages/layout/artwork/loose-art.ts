/** Artwork that no caption on its page claims. */
import { least } from '../../../core/collections.ts';
import { area, height, width, type Box } from '../../../core/geometry.ts';
import type { Placement } from '../../../record/schema.ts';
import { hullOf } from '../page/boxes.ts';
import { isPictorial } from './pictorial.ts';
import { place } from './placement.ts';
import { growRegions, isArt, type Region } from './regions.ts';
import type { Piece } from './scene.ts';
import type { Sheet } from '../page/sheet.ts';
import { emsWide, PROSE_WIDTH, type BodyStyle } from '../page/typography.ts';

export interface LooseArt extends Placement {
  /** Whether it is surely artwork, and no table, masthead or box of text. */
  isPictorial: boolean;
  /** Its box without the labels round it. */
  ink: Box;
}

/** In points. Logos, badges and equations are smaller one way or the other. */
const LEAST = { side: 55, area: 11000, seed: 100 };

export function looseArt(pieces: Piece[], walls: Box[], sheet: Sheet, body: BodyStyle): LooseArt[] {
  const found: LooseArt[] = [];
  const mastheadEnd = (sheet.page <= 2 ? titleOf(sheet, body)?.[3] : 0) ?? 0;
  let free = pieces.filter(({ box }) => box[1] >= mastheadEnd);
  for (;;) {
    const seed = least(free.filter(isArt), ({ box }) => -area(box));
    if (!seed || area(seed.box) < LEAST.seed) return found;
    const region: Region = { box: seed.box, pieces: [seed] };
    free = growRegions([region], free, [...walls, ...found.map(({ box }) => box)]);
    const { box } = region;
    const extent = hullOf(region.pieces.filter(isArt));
    if (Math.min(width(extent), height(extent)) < LEAST.side || area(extent) < LEAST.area) continue;
    found.push({ ...place(box, 0, sheet), isPictorial: isPictorial(box, sheet), ink: extent });
  }
}

/** The box of an article's title, if the page has one. On a first page, all above it is the journal's. */
export function titleOf({ lines, height }: Sheet, body: BodyStyle): Box | undefined {
  const long = lines.filter((line) => line.rotation === 0 && line.text.length > 18 && line.box[1] < height / 2);
  const title = least(long, ({ size }) => -size);
  return title && title.size > 1.25 * body.size && lines.some((line) => emsWide(line) > PROSE_WIDTH)
    ? title.box
    : undefined;
}
