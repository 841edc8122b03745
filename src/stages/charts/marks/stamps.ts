/** A series' markers are all stamped alike. So one that stands alone shows where the others are, even where they overlap. */
import { least, sum } from '../../../core/collections.ts';
import { type Colour, gapOf } from '../../../core/colours.ts';
import { centre, collide, containsPoint, distance, height, type Point, width } from '../../../core/geometry.ts';
import { isForeign, type Plot } from '../plot.ts';
import { SPOTS } from '../seeing/channels.ts';
import { type Blot, type Ink, INKED } from '../seeing/ink.ts';
import { cellAt } from '../seeing/sight.ts';
import type { Spot } from '../seeing/spots.ts';
import { blotStyle, SAME_STYLE, type Style, styleGap } from '../seeing/style.ts';
import { isInKey, type KeyEntry } from './key.ts';
import type { Marker } from './points.ts';

/** In working pixels. */
const [SMALLEST, LARGEST] = [1.8, 26];
const MOST_STAMPS = 12;
/** Shares of a stamp: what may fall on bare paper, and what must fall on ink of its colour that no other accounts for. */
const [MOST_BARE, LEAST_NEW] = [0.1, 0.22];
/** Of the marker logit. Below it the network is sure that there is none. */
const HOPELESS = -3.2;
/** In cells. More ink than this is a cloud, whose markers cannot be counted. */
const MOST_INK = 60_000;
/** What a cell counts for, by how far its colour is from the stamp's. */
const LIKENESS = Float64Array.from({ length: 256 }, (_, gap) => Math.max(0, Math.min(1, 1.5 - gap / 60)));

interface Lone extends Blot {
  style: Style;
  size: number;
}

interface Stamp {
  style: Style;
  size: number;
  /** As steps from its middle cell. */
  body: { step: number; depth: number; colour: Colour }[];
  /** The paper round it and in it. */
  rim: number[];
}

const sizeOf = ({ box }: Blot) => (width(box) + height(box)) / 2;
const aspectOf = ({ box }: Blot) => Math.max(width(box) / height(box), height(box) / width(box));
const isCompact = (blot: Blot): boolean => aspectOf(blot) < 1.45 && sizeOf(blot) > SMALLEST && sizeOf(blot) < LARGEST;

/** Undefined where no marker stands alone. `spots` are the markers that the network sees. */
export function stampedMarkers(
  plot: Plot,
  ink: Ink,
  spots: readonly Spot[],
  key: readonly KeyEntry[],
): { markers: Marker[]; size: number } | undefined {
  const blots = ink.blots().filter((blot) => sizeOf(blot) > LARGEST || !isInKey(key, centre(blot.box)));
  const lones = new Map<Blot, Lone>();
  for (const blot of blots) {
    const core = sizeOf(blot) < 2 * LARGEST && ink.coreOf(blot);
    if (core && isCompact(core) && !isSlanted(ink, core) && !isForeign(plot, centre(core.box)))
      lones.set(blot, { ...core, size: sizeOf(core), style: blotStyle(ink, blot) });
  }
  const isClear = ({ box }: Blot) => !plot.texts.some((line) => line.text.length > 2 && collide(line.box, box));
  const isCommon = (lone: Lone) =>
    lone.size > 5 &&
    isClear(lone) &&
    [...lones.values()].filter((other) => isLike(lone, other, ink.cellSize) && isClear(other)).length > 2;
  const isSeen = ({ box, size, style }: Lone) =>
    spots.some(({ at }) => distance(at, centre(box)) < Math.max(2, 0.3 * size)) ||
    key.some((entry) => styleGap(entry.style, style) < SAME_STYLE / 3 && Math.abs(Math.log(entry.size / size)) < 0.2);
  const models = modelsAmong(
    [...lones.values()].filter((lone) => isSeen(lone) || (lones.size < 200 && isCommon(lone))),
    ink.cellSize,
  );
  if (!models.length || sum(blots, ({ cells }) => cells.length) > MOST_INK) return undefined;

  const markers: Marker[] = [];
  const isTaken = new Uint8Array(ink.depths.length);
  const rest = blots.filter((blot) => {
    const lone = lones.get(blot);
    if (!lone || !models.some((model) => isLike(model, lone, ink.cellSize))) return true;
    markers.push({ at: centre(lone.box), score: 1, style: lone.style });
    return false;
  });
  const stamps = models.map((model) => stampOf(ink, model));
  const { fine } = plot.sight;
  const isPossible = (cell: number) =>
    fine.data[cellAt(fine, ink.pointOf(cell)) + SPOTS.indexOf('marker')] > HOPELESS &&
    !isForeign(plot, ink.pointOf(cell));
  const smallest = Math.min(...stamps.map(({ size }) => size));
  for (const blot of rest) {
    if (!isClear(blot) && !spots.some(({ at }) => containsPoint(blot.box, at))) continue;
    if (Math.min(width(blot.box), height(blot.box)) < 0.7 * smallest) continue;
    const places = withHollows(ink, blot, smallest).filter(isPossible);
    const own = pressed(ink, stamps, places, isTaken);
    // A marker that is like no other, in its size or its shade, is the network's word alone.
    for (const spot of spots.filter(({ at }) => containsPoint(blot.box, at))) {
      const lone = lones.get(blot);
      const isOpen = ink.depths[ink.cellAt(spot.at)] > INKED || lone;
      if (!isOpen || [...own, ...markers].some(({ at }) => distance(at, spot.at) < Math.max(3, 0.8 * smallest)))
        continue;
      const cell = ink.cellAt(spot.at);
      const fitOfOne = (stamp: Stamp) =>
        fitOf(ink, { stamp, cell, bare: bareCells(ink, stamp, cell), fit: 0 }, isTaken);
      const stamp = least(stamps, (one) => -fitOfOne(one)) ?? stamps[0];
      if (lone ?? spot.score > 0.45)
        own.push({
          ...spot,
          style: lone && styleGap(lone.style.slice(0, 2), stamp.style) > 1 ? lone.style : stamp.style,
        });
    }
    markers.push(...own);
  }
  return { markers, size: models[0].size };
}

/** As a dash is, or two markers that touch. */
function isSlanted(ink: Ink, { cells, box }: Blot): boolean {
  const [middleX, middleY] = centre(box);
  let slant = 0;
  let spread = 0;
  for (const cell of cells) {
    const at = ink.pointOf(cell);
    slant += (at[0] - middleX) * (at[1] - middleY);
    spread += (at[0] - middleX) ** 2 + (at[1] - middleY) ** 2;
  }
  return Math.abs(slant) > 0.17 * spread && cells.length > 8;
}

const isLike = (a: Lone, b: Lone, cellSize: number) =>
  styleGap(a.style, b.style) < 0.6 * SAME_STYLE && Math.abs(a.size - b.size) <= 0.1 * a.size + 0.6 * cellSize;

/** One of each kind, the commonest first. A rare blot that is larger than a common one of its colour is two markers. */
function modelsAmong(lones: Lone[], cellSize: number): Lone[] {
  const models: Lone[] = [];
  for (let rest = lones.slice(0, 150); rest.length && models.length < MOST_STAMPS;) {
    const kinOf = (seed: Lone) => rest.filter((other) => isLike(seed, other, cellSize));
    const model = least(rest, (seed) => 0.5 * aspectOf(seed) + 0.01 * seed.size - kinOf(seed).length) ?? rest[0];
    const kin = kinOf(model);
    const isPair = (other: Lone) =>
      model.size > 1.1 * other.size && aspectOf(model) > 1.12 && styleGap(model.style.slice(0, 3), other.style) < 1;
    const isSpeck = models.length > 0 && model.size < 0.5 * models[0].size;
    if (!isSpeck && (kin.length > 3 || !models.some(isPair))) models.push(model);
    rest = rest.filter((other) => !kin.includes(other));
  }
  return models;
}

function stampOf(ink: Ink, { cells, box, style, size }: Lone): Stamp {
  const middle = ink.cellAt(centre(box));
  const near = [1, ink.columns].flatMap((step) => [-2, -1, 1, 2].map((times) => times * step));
  const rim = new Set(cells.flatMap((cell) => near.map((step) => cell + step)));
  return {
    style,
    size,
    body: cells.map((cell) => ({ step: cell - middle, depth: ink.depths[cell], colour: ink.colours[cell] })),
    rim: [...rim].filter((cell) => ink.depths[cell] < INKED).map((cell) => cell - middle),
  };
}

/** A blot's cells, and the gaps in its rows, where the middles of hollow markers lie. */
function withHollows({ columns, cellSize }: Ink, { cells }: Blot, size: number): number[] {
  const sorted = cells.toSorted((a, b) => a - b);
  return sorted.flatMap((cell, i) => {
    const gap = sorted[i + 1] - cell;
    return gap > 1 && gap < Math.min(columns / 2, (2 * size) / cellSize)
      ? Array.from({ length: gap }, (_, k) => cell + k)
      : cell;
  });
}

/** A stamp at a place. */
interface Press {
  stamp: Stamp;
  cell: number;
  /** How many of its cells fall on bare paper. */
  bare: number;
  /** From 0 to 1, the less the more ink there is where it has none. */
  clearness?: number;
  fit: number;
}

/** Stops counting once there are more than `most`. */
function bareCells({ depths }: Ink, { body }: Stamp, middle: number, most = Infinity): number {
  let bare = 0;
  for (let i = 0; i < body.length && bare <= most; i++)
    if (!(depths[middle + body[i].step] > 0.3 * body[i].depth)) bare++;
  return bare;
}

function clearnessOf({ depths, colours }: Ink, { body, rim }: Stamp, middle: number): number {
  const { colour } = body[body.length >> 1];
  let covered = 0;
  for (const step of rim)
    if (depths[middle + step] > 2 * INKED && gapOf(colours[middle + step], colour) < 70) covered++;
  return 1 - (covered / (rim.length || 1)) ** 1.3;
}

/** How many cells it would account for, less a little for ink where it has none. */
function fitOf(ink: Ink, press: Press, isTaken: Uint8Array): number {
  const { stamp, cell, bare } = press;
  let fit = 0;
  for (let i = 0; i < stamp.body.length; i++) {
    const { step, colour } = stamp.body[i];
    if (isTaken[cell + step] === 0) fit += LIKENESS[gapOf(ink.colours[cell + step], colour)];
  }
  return (fit - 2 * bare) * (press.clearness ??= clearnessOf(ink, stamp, cell));
}

/** Presses the stamp that accounts for most, again and again. */
function pressed(ink: Ink, stamps: Stamp[], places: number[], isTaken: Uint8Array): Marker[] {
  const isEnough = ({ stamp, fit }: Press) => fit > Math.max(2, LEAST_NEW * stamp.body.length);
  let options: Press[] = [];
  for (const stamp of stamps) {
    const mostBare = MOST_BARE * stamp.body.length;
    for (const cell of places) {
      const bare = bareCells(ink, stamp, cell, mostBare);
      if (bare > mostBare) continue;
      const press = { stamp, cell, bare, fit: 0 };
      press.fit = fitOf(ink, press, isTaken);
      if (isEnough(press)) options.push(press);
    }
  }
  const markers: Marker[] = [];
  for (let best; (best = least(options, ({ fit }) => -fit));) {
    const { stamp, cell, fit } = best;
    const at: Point = ink.pointOf(cell);
    markers.push({ at, style: stamp.style, score: fit / stamp.body.length });
    for (const { step } of stamp.body) isTaken[cell + step] = 1;
    options = options.filter((option) => {
      const gap = distance(ink.pointOf(option.cell), at);
      if (gap < stamp.size + option.stamp.size) option.fit = fitOf(ink, option, isTaken);
      return gap > 0.2 * stamp.size && isEnough(option);
    });
  }
  return markers;
}
