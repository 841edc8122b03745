/** The key's entries: lines of text with a swatch before each. */
import { least } from '../../../core/collections.ts';
import { leastChannel } from '../../../core/colours.ts';
import {
  type Box,
  centre,
  containsPoint,
  gapBetween,
  grow,
  height,
  type Point,
  width,
} from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { isInText, isNearest, type Plot } from '../plot.ts';
import { colourAt, colourGap, isInk } from '../seeing/sight.ts';
import { fillStyle, inkStyle, markerAt, meanStyle, type Style } from '../seeing/style.ts';
import { isLevel, joined, type Text } from '../seeing/texts.ts';
import { partedAtSwatches } from './swatches.ts';

/** What the network must see of a swatch and its name together: alone, and in line with such an entry. */
const [SURE, LIKELY] = [0.6, 0.22];
/** What an entry gains from another that is set like it, and from a swatch that is plainly a rectangle. */
const [TWIN, PATCH] = [0.35, 0.2];
/** In heights of the text: how far before a name its swatch may lie. */
const NAME_REACH = 5;
/** In heights of the text, from its middle: where a swatch is looked for. */
const INK_PROBES = [-0.55, -0.45, -0.35, -0.2, -0.1, 0, 0.1, 0.2, 0.35, 0.45, 0.55];

const BOX_PART = /^(median|mean|min|max|\d+\s?%|.*(outlier|extreme|range|iqr))/i;

/** A test's result, or a bar's value. */
const isNote = ({ box, horizontal }: Plot, { text, roles, centre }: Text) =>
  /^\W*p\s*[=<]/i.test(text) ||
  (/^[\d.,%]+$/.test(text) && (horizontal || roles.key < 0.5) && containsPoint(grow(box, 15), centre));

const isHeading = ({ box, others }: Plot, text: Text) =>
  [box, ...others].some(
    (plot) =>
      Math.abs(text.centre[0] - centre(plot)[0]) < 0.04 * width(plot) &&
      text.centre[1] < plot[1] + 3 &&
      text.centre[1] > plot[1] - 20,
  );

export interface KeyEntry {
  name: string;
  style: Style;
  at: Point;
  /** The swatch's width. */
  size: number;
  /** Of the name. */
  box: Box;
}

/** Whether a place lies on a swatch or its name. */
export const isInKey = (key: readonly KeyEntry[], [x, y]: Point): boolean =>
  key.some(
    ({ at, size, box }) => x > at[0] - size / 2 - 3 && x < box[2] && Math.abs(at[1] - y) < Math.max(4, height(box) / 2),
  );

interface Candidate {
  text: Text;
  /** The swatch, from side to side. */
  swatch?: { from: number; to: number };
  score: number;
}

/** A plot that has no key of its own shares its neighbours'. `taken` is the axes' text. */
export function readKey(plot: Plot, taken: Text[]): KeyEntry[] {
  const isFree = (line: Text) => !taken.some(({ box }) => containsPoint(box, line.centre));
  const lines = plot.texts
    .filter((line) => isLevel(line) && (isFree(line) || line.box[1] > plot.box[3] + line.height))
    .flatMap((line) =>
      partedAtSwatches(plot, line).filter(
        ({ patch, text }) =>
          patch ?? (isFree(line) && !(text === line && isHeading(plot, line) && line.roles.key < 0.8)),
      ),
    );
  const candidates = lines.map(({ text, patch }) => candidateOf(plot, text, patch));
  const isInLine = ({ text: a }: Candidate, { text: b }: Candidate) =>
    (Math.abs(a.box[0] - b.box[0]) < 0.6 * a.height && Math.abs(a.centre[1] - b.centre[1]) < 9 * a.height) ||
    Math.abs(a.centre[1] - b.centre[1]) < 0.4 * a.height;
  // Swatches of one size, set alike before their names, are a key even where the network sees none.
  const shapeOf = ({ text, swatch }: Candidate) =>
    swatch ? [swatch.to - swatch.from, text.box[0] - swatch.to] : [NaN, NaN];
  const isTwin = (a: Candidate, b: Candidate) =>
    a !== b &&
    isInLine(a, b) &&
    shapeOf(a)[0] >= 3 &&
    shapeOf(a)[0] + shapeOf(a)[1] < NAME_REACH * a.text.height &&
    shapeOf(a).every((size, i) => Math.abs(size - shapeOf(b)[i]) <= 2.5);
  const likely = candidates
    .map((one) => ({
      ...one,
      score: one.score + (/\p{L}/u.test(one.text.text) && candidates.some((other) => isTwin(one, other)) ? TWIN : 0),
    }))
    .filter(({ swatch, score, text }) => swatch && score >= LIKELY && !isNote(plot, text));
  const support = (one: Candidate) =>
    one.score +
    0.5 * Math.max(0, ...likely.filter((other) => other !== one && isInLine(one, other)).map(({ score }) => score));
  const chosen = inOneBlock(
    plot,
    likely.filter((one) => support(one) >= SURE),
  );
  const rest = lines
    .map(({ text }) => text)
    .filter((line) => !chosen.some(({ text }) => text.box === line.box))
    .sort((a, b) =>
      Math.abs(a.centre[1] - b.centre[1]) > 0.4 * a.height ? a.centre[1] - b.centre[1] : a.box[0] - b.box[0],
    );

  const entries = chosen
    .flatMap(({ text, swatch }) => {
      const pieces = [text];
      for (const line of rest) {
        const last = pieces[pieces.length - 1];
        const [drop, after] = [
          (line.centre[1] - last.centre[1]) / text.height,
          (line.box[0] - last.box[2]) / text.height,
        ];
        const wraps = drop > 0.7 && drop < 1.6 && Math.abs(line.box[0] - text.box[0]) < 0.5 * text.height;
        if (wraps || (Math.abs(drop) < 0.6 && after > -0.5 && after < 1)) pieces.push(line);
      }
      return swatch ? { name: joined(pieces), box: text.box, ...swatchOf(plot, swatch, text) } : [];
    })
    .sort((a, b) => (Math.abs(a.at[1] - b.at[1]) > 4 ? a.at[1] - b.at[1] : a.at[0] - b.at[0]));
  // A box plot's key may only say what the parts of a box stand for.
  const isOfParts = plot.kind === 'box' && entries.some(({ name }) => /^(median|mean|25\s?%.*75\s?%)/i.test(name));
  const all = entries.filter(({ name }) => !isOfParts || !BOX_PART.test(name));
  const own = all.filter(({ at }) => isNearest(plot, [...at, ...at]));
  // Markers in a row may be read as letters, each the name of the one before.
  if (plot.kind === 'scatter' && all.every(({ name }) => /^[xXoO+Δ×]+$/.test(name))) return [];
  const isRepeated = new Set(all.map(({ name }) => name)).size < all.length;
  const isShared = !isRepeated && (own.length < 2 || all.every(({ at }) => Math.abs(at[1] - all[0].at[1]) < 4));
  return isShared ? all : own;
}

/** A key is set as a block. Names with markers before them that lie strewn over the plot belong to its points. */
function inOneBlock({ box, kind }: Plot, entries: Candidate[]): Candidate[] {
  const isNext = ({ text: a }: Candidate, { text: b }: Candidate) =>
    a !== b &&
    ((Math.abs(a.box[0] - b.box[0]) < 1.3 * a.height && Math.abs(a.centre[1] - b.centre[1]) < 4.5 * a.height) ||
      (Math.abs(a.centre[1] - b.centre[1]) < 0.4 * a.height && gapBetween(a.box, b.box) < 8 * a.height));
  const inside = entries.filter(({ text }) => containsPoint(box, text.centre));
  const strays = inside.filter((one) => !entries.some((other) => isNext(one, other)));
  if (kind === 'scatter' && strays.length > Math.max(1, 0.35 * inside.length))
    return entries.filter((one) => !inside.includes(one));
  const isPoint = ({ text }: Candidate) => kind === 'scatter' && text.roles.key < 0.6;
  return entries.filter((one) => !strays.includes(one) || (entries.length === strays.length && !isPoint(one)));
}

function candidateOf(plot: Plot, text: Text, patch?: Box): Candidate {
  const [left, y] = [text.box[0], text.centre[1]];
  const reach = NAME_REACH * text.height;
  const spot = plot.spots.swatch.find(
    ({ at }) => at[0] < left && at[0] > left - reach && Math.abs(at[1] - y) < 0.6 * text.height && !isInText(plot, at),
  );
  if (patch)
    return { text, swatch: { from: patch[0], to: patch[2] }, score: PATCH + (spot?.score ?? 0) + 0.6 * text.roles.key };
  const papers = [-0.7, 0, 0.7].flatMap((share) =>
    [left - 2, left + 3].map((x) => colourAt(plot.sight, x, y + share * text.height)),
  );
  const paper = least(papers, (colour) => -leastChannel(colour)) ?? papers[0];
  const levels = INK_PROBES.map((share) => y + share * text.height);
  const hasInk = (x: number) => levels.some((level) => isInk(colourAt(plot.sight, x, level), paper));
  // A swatch that touches its name lies in the text's box, where no letter is as solid.
  const block = [0.25, 0.4, 0.55].map((share): Point => [left + share * text.height, y]);
  const isSolid = block.every(
    (at) =>
      isInk(colourAt(plot.sight, ...at), paper) &&
      [-1, 1].every((dy) => colourGap(plot.sight, block[1], [at[0], y + dy]) < 35),
  );
  if (isSolid && !hasInk(left - 3) && !hasInk(left - 6)) {
    const name = { ...text, text: text.text.replace(/^\S /, '') };
    return { text: name, swatch: { from: block[0][0] - 1, to: block[2][0] + 1 }, score: TWIN / 2 + text.roles.key };
  }
  const inked = Array.from({ length: Math.floor(reach) }, (_, i) => left - 2 - i).filter(hasInk);
  const start = least(inked, (x) => Math.abs(x - (spot?.at[0] ?? left)));
  const score = (spot?.score ?? 0) + 0.6 * text.roles.key;
  const isWord = (x: number) =>
    plot.texts.some(
      ({ box, text: other }) =>
        box[2] < left &&
        containsPoint(box, [x, y]) &&
        text.box[0] - box[2] < text.height &&
        !/^[-oO0Δx•=+*]+$/.test(other),
    );
  if (start === undefined || isInText(plot, [start - 2, y]) || isWord(start - 1)) return { text, score };
  const swatch = { from: start, to: start };
  const gap = plot.kind === 'line' ? Math.max(4, 0.7 * text.height) : 1;
  for (const x of inked) if (x < swatch.from && x >= swatch.from - gap) swatch.from = x;
  for (const x of inked.toReversed()) if (x > swatch.to && x <= swatch.to + gap) swatch.to = x;
  return { text, swatch, score };
}

function swatchOf({ sight, kind, spots }: Plot, { from, to }: { from: number; to: number }, text: Text) {
  const seen = spots.swatch.filter(
    ({ at }) => at[0] >= from && at[0] <= to && Math.abs(at[1] - text.centre[1]) < 0.6 * text.height,
  );
  const at: Point = [(from + to) / 2, seen.length ? median(seen.map((spot) => spot.at[1])) : text.centre[1]];
  if (kind === 'scatter') return { at, ...markerAt(sight, at, Math.max(6, 0.8 * text.height)) };
  const places = (to - from > 12 ? [-0.2, 0, 0.2] : [0]).map((share): Point => [at[0] + share * (to - from), at[1]]);
  const styleOf = (place: Point) => (kind === 'line' ? inkStyle(sight, place, 3) : fillStyle(sight, place));
  return { at, size: to - from, style: meanStyle(places.map((place) => ({ style: styleOf(place) }))) };
}
