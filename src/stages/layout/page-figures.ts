/** The captions of one page with their artwork, and the artwork that has no caption there. */
import { sum } from '../../core/collections.ts';
import { area, collide, grow, intersection, overlapX, shareInside, width, type Box } from '../../core/geometry.ts';
import type { Placement } from '../../record/schema.ts';
import { ROTATIONS, turnBox } from './page/boxes.ts';
import { isBare, type CaptionBlock } from './captions/captions.ts';
import { captionOutline } from './captions/outline.ts';
import { holds } from './artwork/frames.ts';
import { looseArt, type LooseArt } from './artwork/loose-art.ts';
import { pair } from './artwork/pairing.ts';
import { place } from './artwork/placement.ts';
import type { Region } from './artwork/regions.ts';
import { sceneOf } from './artwork/scene.ts';
import { pageBox, type Line, type Sheet } from './page/sheet.ts';
import type { BodyStyle } from './page/typography.ts';

export interface PlacedCaption extends CaptionBlock {
  page: number;
  art: Placement | null;
}

export interface PageLayout {
  sheet: Sheet;
  body: BodyStyle;
  /** Of figures only. */
  captions: PlacedCaption[];
  loose: LooseArt[];
  /** The lines that are in no caption and no figure. */
  text: Line[];
  /** The share of the page that running text covers. */
  proseShare: number;
}

/** The share of its page that artwork covers when there is no margin. */
const FILLS_PAGE = 0.85;

export function layOutPage(sheet: Sheet, blocks: CaptionBlock[], body: BodyStyle): PageLayout {
  const scene = sceneOf(sheet, blocks, body);
  const walls = [...scene.walls];
  const captions: PlacedCaption[] = [];
  let { pieces } = scene;

  for (const rotation of ROTATIONS) {
    const own = blocks.filter((block) => block.rotation === rotation);
    if (!own.length) continue;
    const turn = (box: Box): Box => turnBox(box, 0, rotation);
    const outlines = own.map((block) => captionOutline(block, sheet));
    const { regions, left } = pair(
      own.map(({ box, label }, i) => ({
        box: outlines[i].beside,
        isTable: label.kind === 'table',
        frame: scene.frames.map(turn).find((frame) => holds(frame, box)),
      })),
      {
        walls: [...walls, ...blocks.filter((block) => !own.includes(block)).map(pageBox)].map(turn),
        notes: [...scene.notes.map(turn), ...outlines.flatMap(({ across }) => across)],
        pieces: pieces.map((piece) => ({ ...piece, box: turn(piece.box) })),
      },
    );
    pieces = left.map((piece) => ({ ...piece, box: turnBox(piece.box, rotation, 0) }));
    for (const [i, block] of own.entries()) {
      const box =
        regions[i] &&
        turnBox(isStamp(block, regions[i], sheet) ? regions[i].box : clearOfCaption(regions[i]), rotation, 0);
      if (box) walls.push(box);
      if (block.label.kind !== 'figure') continue;
      // A table of contents is ruled like a figure, but has the other labels in it.
      const isContents = box && own.filter((other) => shareInside(pageBox(other), box) > 0.9).length > 2;
      const art = isContents
        ? null
        : box && { ...place(box, rotation, sheet), ...legendWithin(box, block, outlines[i].parts) };
      captions.push({ ...block, page: sheet.page, art });
    }
  }

  const loose = looseArt(pieces, [...walls, ...scene.notes, ...blocks.map(pageBox)], sheet, body);
  const artwork = captions.flatMap(({ art }) => (art ? [art.box] : []));
  const inCaptions = new Set(captions.flatMap(({ lines }) => lines));
  const text = sheet.lines.filter(
    (line) => !inCaptions.has(line) && !artwork.some((box) => shareInside(pageBox(line), box) > 0.5),
  );
  return { sheet, body, captions, loose, text, proseShare: sum(scene.walls, area) / (sheet.width * sheet.height) };
}

/** A figure that wraps round its legend has some of that in its box. */
function legendWithin(art: Box, { rotation, lines }: CaptionBlock, parts: Box[]): Pick<Placement, 'excluded'> {
  const excluded = parts
    .map((box) => grow(pageBox({ box, rotation }), 1))
    .filter((box) => lines.length > 1 && collide(box, art, lines[0].size / 2));
  return excluded.length ? { excluded } : {};
}

/** On a page that is cut to its artwork, a label can only be printed over it. */
const isStamp = (block: CaptionBlock, { box }: Region, sheet: Sheet): boolean =>
  isBare(block) && area(box) > FILLS_PAGE * sheet.width * sheet.height;

/** A picture's white margin may reach under its caption. */
function clearOfCaption({ box, anchor }: Region): Box {
  if (!anchor) return box;
  const [x0, y0, x1, y1] = anchor.box;
  const isAcross = overlapX(box, anchor.box) > 0.7 * width(box);
  const limits: Record<typeof anchor.side, Box> = {
    above: [-Infinity, -Infinity, Infinity, isAcross || box[3] < y0 + 10 ? y0 : Infinity],
    below: [-Infinity, isAcross ? y1 : -Infinity, Infinity, Infinity],
    left: [-Infinity, -Infinity, box[2] < x0 + 10 ? x0 : Infinity, Infinity],
    right: [box[0] > x1 - 10 ? x1 : -Infinity, -Infinity, Infinity, Infinity],
  };
  return intersection(box, limits[anchor.side]);
}
