/** Grows regions of artwork, piece by piece, without crossing text or each other. */
import {
  area,
  collide,
  gapBetween,
  height,
  intersection,
  overlapX,
  overlapY,
  shareInside,
  union,
  width,
  type Box,
} from '../../../core/geometry.ts';
import type { Piece } from './scene.ts';

export type Side = 'above' | 'below' | 'left' | 'right';

/** A caption, from which a region grows. */
export interface Anchor {
  box: Box;
  isTable: boolean;
  /** The journal's frame round the caption and its figure. */
  frame?: Box;
}

export interface Region {
  box: Box;
  pieces: Piece[];
  /** The caption, and the side of it on which the region lies. */
  anchor?: Anchor & { side: Side };
  /** Whether it may wrap round the end of its caption. */
  wraps?: boolean;
}

/** The widest white, in points, across which a piece joins a figure: a label or speck, a title under it, a shape, and a whole panel. */
const REACH = { near: 20, title: 33, middle: 55, far: 125 };
const TABLE_REACH = 22;
/** In points. */
const SIZES = { speck: 13, panel: 45 };
/** How deep, in points, a region may run into text: boxes of lines and pictures have white edges. */
const SLACK = 4;

export const isArt = ({ kind }: Piece): boolean => kind === 'picture' || kind === 'drawing' || kind === 'grid';

/** Adds pieces to the regions, the nearest first, and returns those that are left. */
export function growRegions(regions: Region[], pieces: Piece[], walls: Box[]): Piece[] {
  const taken = new Set(regions.flatMap((region) => region.pieces));
  let free = pieces.filter((piece) => !taken.has(piece));
  const refused = regions.map(() => new Set<Piece>());
  for (;;) {
    let best: { index: number; piece: Piece } | undefined;
    let bestCost = Infinity;
    for (const [index, region] of regions.entries()) {
      for (const piece of free) {
        const cost = costOf(piece, region);
        if (!(cost < bestCost) || refused[index].has(piece)) continue;
        best = { index, piece };
        bestCost = cost;
      }
    }
    if (!best) return free;

    const [region, piece] = [regions[best.index], best.piece];
    const box = union([region.box, piece.box]);
    const others = regions.filter((other) => other !== region);
    const obstacles = [...walls.filter((wall) => wall !== region.anchor?.box), ...others.map((other) => other.box)];
    if (obstacles.some((obstacle) => runsInto(box, obstacle, [region.box, piece.box]))) {
      refused[best.index].add(piece);
      continue;
    }
    region.box = box;
    const isInside = (other: Piece): boolean => other === piece || shareInside(other.box, box) > 0.999;
    region.pieces = region.pieces.concat(free.filter(isInside));
    free = free.filter((other) => !isInside(other));
  }
}

/** An overlap that the parts already have, as a picture's white margin may, is not held against their union. */
function runsInto(box: Box, obstacle: Box, parts: Box[]): boolean {
  if (!collide(box, obstacle, SLACK)) return false;
  const before = parts.map((part) => intersection(part, obstacle)).filter((shared) => area(shared) > 0);
  return (
    !before.length || area(intersection(box, obstacle)) > 2 * area(union(before)) || shareInside(obstacle, box) > 0.7
  );
}

function costOf(piece: Piece, region: Region): number {
  const { box, anchor } = region;
  const gap = gapBetween(piece.box, box);
  if (gap > reachOf(piece, region)) return Infinity;
  if (!anchor) return gap;
  const { box: caption, side } = anchor;
  const isStacked = side === 'above' || side === 'below';
  if (!isOnSide(piece.box, caption, side)) {
    // A figure may go on past the end of its caption: beside one that stands under it, and under one that stands beside it.
    const isBeside = isStacked
      ? overlapX(piece.box, caption) < 0 && overlapY(piece.box, union([box, caption])) > 0
      : overlapY(piece.box, caption) < 0 && overlapY(piece.box, box) > 0.7 * height(piece.box);
    return isBeside && region.wraps && (isArt(piece) || piece.kind === 'label' || gap === 0)
      ? gap + 2 * REACH.far
      : Infinity;
  }
  const overlap = isStacked ? overlapX : overlapY;
  const length = isStacked ? width : height;
  const isInLine = overlap(piece.box, caption) > 0.5 * Math.min(length(piece.box), length(caption));
  return isInLine || overlap(piece.box, box) > 0.5 * length(piece.box) ? gap : gap + 5;
}

/** Negative for a piece that cannot join. */
function reachOf({ kind, box }: Piece, { box: region, anchor, pieces }: Region): number {
  const isLevel = overlapY(box, region) > 0.7 * height(box);
  if (anchor?.isTable) {
    // A table with no typed text is itself a picture, or has its letters drawn.
    const isForeign =
      (kind === 'picture' || kind === 'drawing') && !isLevel && pieces.some((piece) => piece.kind === 'label');
    if (isForeign) return 0;
    return isLevel ? REACH.far : TABLE_REACH;
  }
  // Rules that set a figure off from the text are as long as it is, or longer.
  const isDivider = kind === 'rule' && (width(box) > 0.9 * width(region) || height(box) > 0.9 * height(region));
  if (isDivider) return shareInside(box, region) > 0.6 ? 0 : -1;
  if (anchor && isEnclosed(box, region, anchor)) return Infinity;
  if (kind === 'prose') return shareInside(box, region) > 0.3 ? 0 : -1;
  const isTitleUnder = kind === 'label' && box[1] > region[3] && box[0] > region[0] && box[2] < region[2];
  if (isTitleUnder) return REACH.title;
  if (kind === 'label' || kind === 'rule' || Math.max(width(box), height(box)) < SIZES.speck) return REACH.near;
  return isLevel || Math.min(width(box), height(box)) > SIZES.panel ? REACH.far : REACH.middle;
}

/** Nothing else is set in a figure's frame, nor in line with its caption and no further off than the artwork. */
function isEnclosed(box: Box, region: Box, { frame, box: caption, side }: Anchor & { side: Side }): boolean {
  if (frame && shareInside(box, frame) > 0.9) return true;
  const both = union([region, caption]);
  return shareInside(box, side === 'above' || side === 'below' ? both : [region[0], both[1], region[2], both[3]]) > 0.7;
}

export function isOnSide(box: Box, caption: Box, side: Side): boolean {
  const x = (box[0] + box[2]) / 2;
  const y = (box[1] + box[3]) / 2;
  if (side === 'above') return y < caption[1];
  if (side === 'below') return y > caption[3];
  return side === 'left' ? x < caption[0] : x > caption[2];
}
