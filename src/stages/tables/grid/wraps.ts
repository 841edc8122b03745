/** Describes each two lines that stand one over the other, so that a model can tell whether they are one cell. */
import { sum } from '../../../core/collections.ts';
import { centre, overlapX, width } from '../../../core/geometry.ts';
import { median, quantile } from '../../../core/statistics.ts';
import { isRuledBetween, type Piece, type Pieces } from './pieces.ts';

export interface Wrap {
  upper: Piece;
  lower: Piece;
  features: number[];
}

/** In ems. Lines further apart are never one cell. */
const MAX_PITCH = 2.6;

const firstOrder = ({ words }: Piece): number => words[0].order;
const isFigure = ({ text }: Piece): boolean => /\d/.test(text) && !/\p{L}{3}/u.test(text);
const share = <T>(items: T[], test: (item: T) => boolean): number =>
  sum(items, (item) => Number(test(item))) / (items.length || 1);
const unclosed = (text: string): number => text.replace(/[^([]/g, '').length - text.replace(/[^)\]]/g, '').length;

export function wrapsOf({ lines, sides, edges, headEnd }: Pieces): Wrap[] {
  const pieces = lines.flat();
  const painted = pieces.toSorted((a, b) => firstOrder(a) - firstOrder(b));
  const turn = new Map(painted.map((piece, i) => [piece, i]));
  const paintedAfter = (piece: Piece, steps = 1): Piece | undefined => painted[(turn.get(piece) ?? 0) + steps];
  const goesBackUp = (piece: Piece): boolean => (paintedAfter(piece)?.line ?? Infinity) < piece.line;

  const stacked = stackedPairs(lines);
  const pitchOf = ([upper, lower]: [Piece, Piece]): number => (lower.y - upper.y) / Math.max(upper.size, lower.size);
  const isParted = ([upper, lower]: [Piece, Piece]): boolean => isRuledBetween(edges, upper.y, lower.y, lower.box);
  const under = Map.groupBy(stacked, ([upper]) => upper);
  // A line that stands over several is their head.
  const isOverSeveral = ([upper, lower]: [Piece, Piece]): boolean =>
    !!under.get(upper)?.some(([, other]) => other !== lower && other.line === lower.line);
  const pairs = stacked.filter((pair) => pitchOf(pair) < MAX_PITCH && !isParted(pair) && !isOverSeveral(pair));
  if (!pairs.length) return [];

  const inBody = stacked.filter(([upper]) => upper.y > headEnd);
  const pitches = stacked.map(pitchOf);
  const fullest = quantile(
    lines.map(({ length }) => length),
    0.8,
  );
  const fullPitches = inBody.filter(([, lower]) => lines[lower.line].length >= fullest).map(pitchOf);
  const rowPitch = fullPitches.length ? quantile(fullPitches, 0.25) : median(pitches);
  const columns = Map.groupBy(pieces, ({ first }) => first);
  const figureShares = new Map([...columns].map(([i, column]) => [i, share(column, isFigure)]));
  const widths = new Map(
    [...columns].map(([i, column]) => [
      i,
      Math.max(1, ...column.filter(({ last }) => last === i).map(({ box }) => width(box))),
    ]),
  );
  const capitals = new Map([...columns].map(([i, column]) => [i, share(column, ({ text }) => /^\p{Lu}/u.test(text))]));
  const ruledShares = new Map(
    [...Map.groupBy(inBody, ([, lower]) => lower.first)].map(([i, column]) => [i, share(column, isParted)]),
  );
  const table = [
    Math.min(
      3,
      sum(pieces, (piece) => Number(goesBackUp(piece))),
    ),
    share(stacked, ([upper, lower]) => paintedAfter(upper) === lower),
    share(inBody, isParted),
    Math.max(0, ...ruledShares.values()),
    Math.min(6, sides.length - 1),
  ];
  const leastPitch = quantile(pitches, 0.02);
  const byLine = Map.groupBy(stacked, ([, lower]) => lower.line);
  const pairOver = new Map(stacked.map((pair) => [pair[1], pair]));
  const pairUnder = new Map(stacked.map((pair) => [pair[0], pair]));

  return pairs.map((pair) => {
    const [upper, lower] = pair;
    const { size, first } = lower;
    const [above, beside] = [lines[upper.line], lines[lower.line]];
    const [next, previous] = [paintedAfter(lower), paintedAfter(upper, -1)];
    const level = (byLine.get(lower.line) ?? []).filter((other) => other !== pair);
    let runEnd = lower;
    for (let after = next; after && after.first === first && after.line > runEnd.line; after = paintedAfter(after))
      runEnd = after;
    const afterRun = paintedAfter(runEnd);
    const features = [
      ...table,
      // The order of painting
      paintedAfter(upper) === lower,
      Math.max(-1, Math.min(4, (turn.get(lower) ?? 0) - (turn.get(upper) ?? 0))),
      next ? Math.sign(next.line - lower.line) : 2,
      afterRun ? Math.sign(afterRun.line - lower.line) : 2,
      afterRun ? Math.sign(afterRun.first - first) : -2,
      previous ? Math.sign(previous.line - upper.line) : -2,
      // Spacing and alignment
      pitchOf(pair),
      pitchOf(pair) / rowPitch,
      pitchOf(pair) / leastPitch,
      (lower.box[0] - upper.box[0]) / size,
      Math.abs(centre(lower.box)[0] - centre(upper.box)[0]) / size,
      width(upper.box) / size,
      width(lower.box) / width(upper.box),
      (width(upper.box) + 0.3 * size + width(lower.words[0].box)) / (widths.get(first) ?? 1),
      (width(upper.box) + 0.3 * size + width(lower.words[0].box)) / (sides[upper.last + 1] - sides[upper.first]),
      ...[pairOver.get(upper), pairUnder.get(lower)].map((other) => (other ? pitchOf(other) / pitchOf(pair) : 0)),
      upper.font === lower.font,
      lower.size / upper.size,
      // Place in the table
      lower.y < headEnd,
      upper.y < headEnd,
      first === 0,
      first === sides.length - 2,
      upper.last - upper.first - (lower.last - lower.first),
      lower.line - upper.line,
      above.length / fullest,
      beside.length / fullest,
      beside.length / above.length,
      beside.length === 1,
      beside[0].first === 0,
      above[0].first === 0,
      share(beside, isFigure),
      share(above, isFigure),
      share(beside, ({ text }) => /^[\p{Ll}(]/u.test(text)),
      beside.some((piece) => !above.some((other) => other.first <= piece.last && other.last >= piece.first)),
      above.some((piece) => isFigure(piece) && !beside.some((other) => other.first === piece.first)),
      share(level, ([over, under]) => paintedAfter(over) === under),
      share(level, (other) => pitchOf(other) > 1.5 * pitchOf(pair)),
      share(level, ([, under]) => /^\p{Lu}/u.test(under.text)),
      level.some(
        ([over, under]) => under.first === 0 && /^[\p{Lu}\d]/u.test(under.text) && paintedAfter(over) !== under,
      ),
      level.some(([over, under]) => isFigure(over) && isFigure(under)),
      edges.some((edge) => edge[3] > upper.y && edge[1] < lower.y),
      ruledShares.get(first) ?? 0,
      // Wording
      figureShares.get(first) ?? 0,
      capitals.get(first) ?? 0,
      ...[upper, lower].map(({ text }) => !/[\p{L}\p{N}]/u.test(text)),
      ...[upper, lower].map(({ text }) => /^(?:[•●▪◦–-] |\d\.? \p{Lu})/u.test(text)),
      isFigure(upper),
      isFigure(lower),
      /^\p{Ll}/u.test(lower.text),
      /^\p{Lu}/u.test(lower.text),
      /^[([]/.test(lower.text),
      /^[([]/.test(upper.text),
      /^\p{Ll}/u.test(upper.text),
      /(?:.[-‐–/,;:±+&=×]|\b(?:of|and|or|in|the|to|for|with|by|per|at|from|on))$/.test(upper.text),
      /[.)\]]$/.test(upper.text),
      Math.sign(unclosed(upper.text)),
      Math.sign(unclosed(lower.text)),
      shapeOf(upper.text) === shapeOf(lower.text),
    ];
    return { upper, lower, features: features.map(Number) };
  });
}

/** "12.5 (3.1)" and "7.25 (0.4)" have one shape. */
const shapeOf = (text: string): string =>
  text
    .replace(/[\d.,]+/g, '0')
    .replace(/\p{Lu}\p{L}*/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a');

/** Each piece with the nearest one over it in its columns. */
function stackedPairs(lines: Piece[][]): [Piece, Piece][] {
  const latest: (Piece | undefined)[] = [];
  return lines.flatMap((line) => {
    const pairs = line.flatMap((lower): [Piece, Piece][] => {
      const over = latest.slice(lower.first, lower.last + 1).filter((piece) => piece !== undefined);
      const upper = over
        .sort((a, b) => b.line - a.line || overlapX(b.box, lower.box) - overlapX(a.box, lower.box))
        .at(0);
      return upper ? [[upper, lower]] : [];
    });
    for (const piece of line) for (let column = piece.first; column <= piece.last; column++) latest[column] = piece;
    return pairs;
  });
}
