/** Decides on which side of each caption its artwork lies, and how far that artwork extends. */
import { least, sum } from '../../../core/collections.ts';
import {
  area,
  collide,
  gapBetween,
  height,
  intersection,
  overlapX,
  overlapY,
  shareInside,
  width,
  type Box,
} from '../../../core/geometry.ts';
import { hullOf } from '../page/boxes.ts';
import { growRegions, isArt, isOnSide, type Anchor, type Region, type Side } from './regions.ts';
import type { Piece, Scene } from './scene.ts';

type Surroundings = Omit<Scene, 'frames'>;

interface Option {
  side: Side;
  seed: Piece;
  /** What the region would be if no other caption wanted any of it. */
  box: Box;
  score: number;
}

const SIDES: Side[] = ['above', 'below', 'right', 'left'];
/** How usual it is for artwork, and for a table, to lie on each side of its caption. */
const HABIT = {
  figure: { above: 1, below: 0.7, right: 0.72, left: 0.7 },
  table: { above: 0.5, below: 1, right: 0.5, left: 0.3 },
};
/** In points: the white between a caption and its artwork that halves the score, and the most there may be before a
 * figure, a table, and a figure that is only text. */
const GAP = { halving: 80, figure: 260, table: 40, text: 22 };
/** The least artwork, in square points, and the size from which more no longer raises the score. */
const AREA = { least: 900, ample: 12000 };
const TEXT_ONLY = 0.35;
/** What is left of the scores of two captions that claim the same artwork from different sides. */
const CONTESTED = 0.6;

/** A region or null for each anchor, and the pieces that are in none. */
export function pair(anchors: Anchor[], scene: Surroundings): { regions: (Region | null)[]; left: Piece[] } {
  const walls = [...scene.walls, ...scene.notes, ...anchors.map(({ box }) => box)];
  const pieces = scene.pieces.flatMap((piece) => splitShared(piece, anchors));
  const options = anchors.map((anchor) =>
    SIDES.flatMap((side) => optionFor(anchor, side, { ...scene, walls, pieces }) ?? []),
  );
  const regions = choose(options).map(
    (option, i) => option && { ...seedRegion(anchors[i], option.side, option.seed), wraps: !anchors[i].isTable },
  );
  return {
    regions,
    left: growRegions(
      regions.filter((region) => region !== null),
      pieces,
      walls,
    ),
  };
}

function seedRegion(anchor: Anchor, side: Side, seed: Piece): Region {
  return { box: seed.box, pieces: [seed], anchor: { ...anchor, side } };
}

/** One picture, or shapes that touch, may stand over two captions side by side. */
function splitShared(piece: Piece, anchors: Anchor[]): Piece[] {
  if (!isArt(piece)) return [piece];
  const under = anchors
    .filter(
      ({ box, isTable }) => !isTable && isOnSide(piece.box, box, 'above') && gapBetween(box, piece.box) < GAP.table,
    )
    .filter(({ box }) => overlapX(box, piece.box) > 0.6 * width(box))
    .sort((a, b) => a.box[0] - b.box[0]);
  const [left, right] = under.map(({ box }) => box);
  if (!right || overlapX(left, right) > 0 || overlapY(left, right) < 0) return [piece];
  const [x0, y0, x1, y1] = piece.box;
  // Captions flush with the left of their artwork mark where it starts; centred ones stand either side of the seam.
  const seam = Math.abs(left[0] - x0) < 6 ? right[0] - 1 : (left[0] + left[2] + right[0] + right[2]) / 4;
  return [{ ...piece, box: [x0, y0, seam, y1] }, ...splitShared({ ...piece, box: [seam, y0, x1, y1] }, under.slice(1))];
}

function optionFor(anchor: Anchor, side: Side, { pieces, walls, notes }: Surroundings): Option | undefined {
  const { box: caption, isTable } = anchor;
  const others = walls.filter((wall) => wall !== caption && !notes.includes(wall));
  const isStacked = side === 'above' || side === 'below';
  const distance = (piece: Piece): number => {
    const gap = gapBetween(piece.box, caption);
    const aside = -(isStacked ? overlapX : overlapY)(piece.box, caption);
    if (gap > (isTable ? GAP.table : GAP.figure) || !isOnSide(piece.box, caption, side)) return Infinity;
    // A short caption may stand at the margin, clear of centred artwork.
    if (aside > 0 && (!isStacked || isTable || overlapY(piece.box, caption) > 0)) return Infinity;
    if (!isStacked && overlapX(piece.box, caption) > 0.5 * width(caption)) return Infinity;
    const passage = between(piece.box, caption, isStacked);
    return others.some((wall) => collide(wall, passage, 2)) ? Infinity : gap + (aside > -2 ? GAP.halving : 0);
  };
  const isSeed = (piece: Piece): boolean => isArt(piece) && Math.max(width(piece.box), height(piece.box)) > 8;
  const seed = isTable
    ? least(pieces, distance)
    : (least(pieces.filter(isSeed), distance) ??
      least(
        pieces.filter(({ kind }) => kind === 'label' || (kind === 'prose' && anchor.frame)),
        distance,
      ));
  if (!seed) return undefined;

  const region = seedRegion(anchor, side, seed);
  growRegions([region], pieces, walls);
  const art = region.pieces.filter(isArt);
  const size = area(region.box);
  const gap = gapBetween(region.box, caption);
  if (size < AREA.least || Math.min(width(region.box), height(region.box)) < 12) return undefined;
  const isDrawn =
    isTable ||
    (!!anchor.frame && shareInside(region.box, anchor.frame) > 0.9) ||
    (art.length > 0 && area(hullOf(art)) > 0.1 * size);
  if (!isDrawn && (region.pieces.length < 4 || gap > GAP.text)) return undefined;
  const score =
    HABIT[isTable ? 'table' : 'figure'][side] *
    Math.sqrt(Math.min(1, size / AREA.ample)) *
    (isDrawn ? 1 : TEXT_ONLY) *
    (GAP.halving / (GAP.halving + gap));
  return { side, seed, box: region.box, score };
}

/** The white that leads from a piece to a caption. */
function between(a: Box, b: Box, isStacked: boolean): Box {
  const [x0, y0, x1, y1] = intersection(a, b);
  const ordered = (p: number, q: number): number[] => [Math.min(p, q), Math.max(p, q)];
  const [[left, right], [top, bottom]] = [ordered(x0, x1), ordered(y0, y1)];
  if (isStacked && x1 < x0) return [Math.min(a[0], b[0]), top, Math.max(a[2], b[2]), bottom];
  return (isStacked ? y1 > y0 : x1 > x0) ? [0, 0, 0, 0] : [left, top, right, bottom];
}

/** Starts from each side in turn, since a page keeps to one habit, and lets single captions change their minds. */
function choose(options: Option[][]): (Option | null)[] {
  const trials = SIDES.map((side) => {
    let chosen = options.map((own) => own.find((option) => option.side === side) ?? null);
    for (let round = 0; round < 2; round++) {
      for (const [i, own] of options.entries()) {
        const variants = [null, ...own].map((option) => chosen.map((old, k) => (k === i ? option : old)));
        chosen = least(variants, (variant) => -totalScore(variant)) ?? chosen;
      }
    }
    return chosen;
  });
  return least(trials, (chosen) => -totalScore(chosen)) ?? [];
}

function totalScore(chosen: (Option | null)[]): number {
  const options = chosen.filter((option) => option !== null);
  return sum(options, (option) => {
    const others = options.filter((other) => other !== option);
    if (others.some((other) => other.seed === option.seed)) return 0;
    const isContested = others.some((other) => other.side !== option.side && shareInside(option.box, other.box) > 0.5);
    return isContested ? option.score * CONTESTED : option.score;
  });
}
