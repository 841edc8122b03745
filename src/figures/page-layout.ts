/** The captions of one page with their artwork, and the artwork that has no caption there. */
import { area, height, intersection, shareInside, width, type Box } from '../core/geometry';
import type { Placement } from '../core/record';
import { hullOf, overlapX, ROTATIONS, turnBox, type Rotation } from './boxes';
import { findCaptions, type CaptionBlock } from './captions';
import { isInMargin } from './furniture';
import { pair } from './pairing';
import { growRegions, isArt, type Region } from './regions';
import { sceneOf, type Piece } from './scene';
import { pageBox, type Line, type Sheet } from './sheet';
import { least, sum } from './tally';
import type { BodyStyle } from './typography';

export interface PlacedCaption extends CaptionBlock {
  page: number;
  art: Placement | null;
}

export interface LooseArt extends Placement {
  /** Whether it has a picture or curves in it, as no table does. */
  isPictorial: boolean;
}

export interface PageLayout {
  sheet: Sheet;
  /** Of figures only. */
  captions: PlacedCaption[];
  loose: LooseArt[];
  /** The lines that are in no caption and no figure. */
  text: Line[];
  /** The share of the page that running text covers. */
  proseShare: number;
}

/** In points. Logos, badges and equations are smaller one way or the other. */
const MIN_LOOSE = { side: 55, area: 11000 };
/** Artwork is turned when this share of its characters, and this many, run one way. */
const SIDEWAYS = { share: 0.9, characters: 40 };

export function layOutPage(sheet: Sheet, body: BodyStyle): PageLayout {
  const blocks = findCaptions(sheet, body);
  const scene = sceneOf(sheet, blocks, body);
  const walls = [...scene.walls];
  const captions: PlacedCaption[] = [];
  let { pieces } = scene;

  for (const rotation of ROTATIONS) {
    const own = blocks.filter((block) => block.rotation === rotation);
    if (!own.length) continue;
    const turn = (box: Box): Box => turnBox(box, 0, rotation);
    const { regions, left } = pair(
      own.map(({ box, label }) => ({ box, isTable: label.kind === 'table' })),
      {
        walls: [...walls, ...blocks.filter((block) => !own.includes(block)).map(pageBox)].map(turn),
        pieces: pieces.map((piece) => ({ ...piece, box: turn(piece.box) })),
      },
    );
    pieces = left.map((piece) => ({ ...piece, box: turnBox(piece.box, rotation, 0) }));
    for (const [i, block] of own.entries()) {
      const box = regions[i] && turnBox(clearOfCaption(regions[i]), rotation, 0);
      if (box) walls.push(box);
      if (block.label.kind === 'figure')
        captions.push({ ...block, page: sheet.page, art: box && place(box, rotation, sheet) });
    }
  }

  const loose = looseArt(pieces, [...walls, ...blocks.map(pageBox)], sheet);
  const artwork = captions.flatMap(({ art }) => art?.box ?? []).length
    ? captions.flatMap(({ art }) => (art ? [art.box] : []))
    : [];
  const inCaptions = new Set(captions.flatMap(({ lines }) => lines));
  const text = sheet.lines.filter(
    (line) => !inCaptions.has(line) && !artwork.some((box) => shareInside(pageBox(line), box) > 0.5),
  );
  return { sheet, captions, loose, text, proseShare: sum(scene.walls, area) / (sheet.width * sheet.height) };
}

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

/** Artwork stands as its caption does, unless nearly all of its own text runs another way. */
function place(box: Box, captionRotation: Rotation, sheet: Sheet): Placement {
  const lines = sheet.lines.filter((line) => shareInside(pageBox(line), box) > 0.5);
  const characters = (lines: Line[]): number => sum(lines, ({ text }) => text.length);
  const enough = Math.max(SIDEWAYS.characters, SIDEWAYS.share * characters(lines));
  const own = ROTATIONS.find((rotation) => characters(lines.filter((line) => line.rotation === rotation)) >= enough);
  const hasPicture = sheet.marks.some((mark) => mark.kind === 'picture' && shareInside(box, mark.box) > 0.5);
  return { page: sheet.page, box, rotation: hasPicture ? captionRotation : (own ?? captionRotation) };
}

function looseArt(pieces: Piece[], walls: Box[], sheet: Sheet): LooseArt[] {
  const found: LooseArt[] = [];
  let free = pieces.filter((piece) => !isArt(piece) || sheet.page > 1 || !isInMargin(piece.box, sheet));
  for (;;) {
    const seed = least(free.filter(isArt), ({ box }) => -area(box));
    if (!seed || area(seed.box) < 100) return found;
    const region: Region = { box: seed.box, pieces: [seed] };
    free = growRegions([region], free, [...walls, ...found.map(({ box }) => box)]);
    const { box } = region;
    const art = region.pieces.filter(isArt);
    if (Math.min(width(box), height(box)) < MIN_LOOSE.side || area(hullOf(art)) < MIN_LOOSE.area) continue;
    const drawn = art.filter(({ kind }) => kind !== 'grid');
    found.push({ ...place(box, 0, sheet), isPictorial: sum(drawn, (piece) => area(piece.box)) > 0.2 * area(box) });
  }
}
