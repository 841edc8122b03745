/** Looks for a table under, over and beside a caption. */
import { least } from '../../../core/collections.ts';
import { centre, collide, gapBetween, overlapX, overlapY, union, width, type Box } from '../../../core/geometry.ts';
import { flipBox } from '../page/material.ts';
import { phrasesOf } from '../page/phrases.ts';
import { upsideDown, type TablePage } from '../page/table-page.ts';
import { edgesOf, walk, type Stretch, type Strip } from './walk.ts';

/** Where a table stands, seen from its caption. */
export const SIDES = ['below', 'beside', 'above'] as const;
export type Side = (typeof SIDES)[number];

export interface Region extends Stretch {
  /** From 0 to 1: how like a table it is, and how near the caption. */
  merit: number;
}

/** In ems: how far from its caption a table's first rule may be, and the narrowest table. */
const REACH = 7;
const NARROWEST = 8;

export function locate(page: TablePage, caption: Box, size: number, side: Side): Region | null {
  if (side !== 'above' && endsFrame(page, caption, size)) return null;
  const found =
    side === 'above'
      ? above(page, caption, size)
      : firstTable(page, side === 'below' ? stripsBelow(page, caption, size) : stripsBeside(page, caption, size));
  if (!found) return null;
  const reach = union([found.box, ...(side === 'above' ? found.after : found.before).map(({ box }) => box)]);
  const nearness = 1 / (1 + (0.15 * gapBetween(reach, caption)) / size);
  return { ...found, merit: (nearness * (found.rows + 0.5)) / (found.rows + 1.5) };
}

/** A caption at the foot of a frame or a tint belongs to what is in it. */
function endsFrame({ material: { bars, tints } }: TablePage, caption: Box, size: number): boolean {
  return [...bars, ...tints].some(
    ([x0, y0, , y1]) =>
      x0 < caption[0] &&
      x0 > caption[0] - 2 * size &&
      y0 < caption[1] - 4 * size &&
      y1 > caption[3] &&
      y1 < caption[3] + 1.5 * size,
  );
}

/** The table with which a page opens, between the sides of the part before it. */
export function atTop(page: TablePage, size: number): Stretch | null {
  const [left, top, right] = page.bounds;
  return firstTable(page, stripsBelow(page, [left, top - 3 * size, right, top - 2], size));
}

export function atFoot(page: TablePage, size: number): Stretch | null {
  const [left, , right, bottom] = page.bounds;
  return above(page, [left, bottom + 2, right, bottom + 3 * size], size);
}

function firstTable(page: TablePage, strips: Strip[]): Stretch | null {
  const found = strips.flatMap((strip) => walk(page, strip) ?? []);
  return found.find(({ rows }) => rows >= 2) ?? found.at(0) ?? null;
}

/** The table's top is found by walking up, and its end and notes by walking down again. */
function above(page: TablePage, caption: Box, size: number): Stretch | null {
  const turned = upsideDown(page);
  const found = firstTable(turned, stripsBelow(turned, flipBox(caption), size));
  if (!found) return null;
  const [left, top, right] = flipBox(found.box);
  return walk({ ...page, walls: [...page.walls, caption] }, { left, right, top: top - 0.5 });
}

/** As wide as the rules near the caption, or failing that as the room between the running text on either side. */
function stripsBelow(page: TablePage, caption: Box, size: number): Strip[] {
  const top = caption[3] - 0.35 * size;
  const near: Box = [caption[0], top, caption[2], top + REACH * size];
  const edges = edgesOf(page).filter(
    (edge) => overlapX(edge, near) > 0 && edge[3] > top && edge[1] < near[3] && width(edge) > NARROWEST * size,
  );
  const first = least(edges, (edge) => edge[1] - 0.12 * width(edge));
  const widest = least(edges, (edge) => -width(edge));
  const ruled = [...new Set([first, widest])].flatMap((edge) => (edge ? [{ left: edge[0], right: edge[2], top }] : []));

  const level = page.material.words.filter(({ box }) => box[3] > caption[1] && box[1] < near[3]);
  const prose = phrasesOf(level, 1, [])
    .filter(page.isProse)
    .map(({ box }) => box);
  const walls = [...prose, ...page.walls.filter((wall) => overlapY(wall, near) > -size)].filter(
    (wall) => overlapX(wall, caption) <= 0,
  );
  const left = Math.max(page.bounds[0], ...walls.filter((wall) => wall[0] < caption[0]).map((wall) => wall[2] + 2));
  const right = Math.min(page.bounds[2], ...walls.filter((wall) => wall[0] > caption[0]).map((wall) => wall[0] - 2));
  return [...ruled, { left, right, top }];
}

/** A caption in the margin is level with the table's top. */
function stripsBeside(page: TablePage, caption: Box, size: number): Strip[] {
  const isLevel = (edge: Box): boolean => Math.abs(centre(edge)[1] - caption[1]) < 1.5 * size;
  const isOwned = (edge: Box): boolean =>
    page.walls.some((wall) => collide(wall, [edge[0], edge[1] - 2 * size, edge[2], edge[1]]));
  return edgesOf(page)
    .filter((edge) => isLevel(edge) && overlapX(edge, caption) < 0 && width(edge) > NARROWEST * size && !isOwned(edge))
    .slice(0, 2)
    .map((edge) => ({ left: edge[0], right: edge[2], top: edge[1] - 1 }));
}
