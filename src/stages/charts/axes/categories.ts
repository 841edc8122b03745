/** The names along an axis of categories, and where each stands. */
import { least, sum } from '../../../core/collections.ts';
import { centre, containsPoint, distance, height, union, width } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { type Plot, runsOf } from '../plot.ts';
import { isLevel, isOnEnd, joinedText, type Text } from '../seeing/texts.ts';
import { evenNames } from './even-names.ts';
import { aimOf, type Direction } from './runs.ts';

export interface Category {
  place: number;
  /** None where a name is missing from an even row of them. */
  pieces: Text[];
}

/** `marks` are the places of the bars or boxes. */
export function findCategories(plot: Plot, direction: Direction, marks: readonly number[]): Category[] {
  const taken = new Set(
    [plot.runs[direction ? 'across' : 'up'], plot.runs.second].flatMap(
      (run) => run?.ticks.map(({ text }) => text) ?? [],
    ),
  );
  const free = plot.texts.filter((line) => !taken.has(line) && !line.words.some((word) => taken.has(word)));
  const named = direction ? beside(plot, free) : below(plot, free, marks);
  const steps = named.slice(1).map(({ place }, i) => place - named[i].place);
  const pitch = median(steps);
  const isEven =
    steps.filter((step) => Math.abs(step - pitch) < 0.15 * pitch).length > Math.max(1, 0.55 * steps.length);
  return named.flatMap((category, i) => {
    const count = Math.round(steps[i] / pitch);
    const isGap = isEven && count > 1 && Math.abs(steps[i] / count - pitch) < 0.08 * pitch;
    const missing = Array.from(
      { length: isGap ? count - 1 : 0 },
      (_, k) => category.place + ((k + 1) * steps[i]) / count,
    );
    return [category, ...missing.map((place) => ({ place, pieces: [] }))];
  });
}

const pitchOf = (places: readonly number[]) => median(places.slice(1).map((place, i) => place - places[i]));

/** Whether marks go on at even steps past labels that are too few for them, as in a histogram. */
export function outnumber(marks: readonly number[], categories: readonly Category[]): boolean {
  const pitch = pitchOf(marks);
  const even = marks.filter((place, i) => i && Math.abs(place - marks[i - 1] - pitch) < 1 + 0.12 * pitch);
  const labelPitch = pitchOf(categories.map(({ place }) => place));
  return marks.length > 5 && even.length >= 0.72 * (marks.length - 1) && labelPitch > 1.4 * pitch;
}

/** A mark with no label under it does not take its neighbour's. */
export function withUnnamed(categories: Category[], marks: readonly number[]): Category[] {
  const reach = 0.45 * pitchOf(marks);
  return marks.map((place) => ({
    place,
    pieces: categories.find((one) => Math.abs(one.place - place) < reach)?.pieces ?? [],
  }));
}

function beside({ box, runs, others, spots }: Plot, lines: Text[]): Category[] {
  const edge = Math.max(box[0], Math.min(runs.across?.ticks[0].place ?? 0, box[0] + 0.5 * width(box)));
  const wall = Math.max(
    0,
    ...others.filter((other) => other[2] < edge && other[3] > box[1] && other[1] < box[3]).map((other) => other[2]),
  );
  const left = lines.filter(
    (line) =>
      isLevel(line) &&
      line.centre[0] > wall &&
      line.box[2] < edge + 4 &&
      line.centre[1] < box[3] &&
      line.centre[1] > box[1] - 2 * line.height,
  );
  const rows = runsOf(left, ({ centre }) => centre[1], 0.4 * median(left.map((line) => line.height))).flatMap((row) => {
    const pieces = row.sort((a, b) => b.box[2] - a.box[2]);
    const far = pieces.findIndex((piece, i) => i > 0 && pieces[i - 1].box[0] - piece.box[2] > 1.5 * piece.height);
    const [first] = pieces;
    const isName = first.roles.yLabel > 0.15 || first.box[2] > edge - 30;
    return isName
      ? { place: first.centre[1], pieces: far < 0 ? pieces : pieces.slice(0, far), height: first.height }
      : [];
  });
  // Lines that stand close together are one name, unless there is a bar for each.
  const barEnds = spots.barEnd.filter(({ score, at }) => score > 0.4 && containsPoint(box, at));
  const ends = runsOf(barEnds, ({ at }) => at[1], 5).map((run) => median(run.map(({ at }) => at[1])));
  if (
    ends.length > 1 &&
    rows.length > 1.6 * ends.length &&
    rows.length <= 3 * ends.length &&
    rows.some((row, i) => i > 0 && row.place - rows[i - 1].place < 1.35 * row.height)
  ) {
    const names = Map.groupBy(rows, (row) => least(ends, (end) => Math.abs(end - row.place)) ?? 0);
    return [...names].map(([place, run]) => ({ place, pieces: run.flatMap(({ pieces }) => pieces) }));
  }
  const steps = rows.slice(1).map(({ place }, i) => place - rows[i].place);
  const close = 1.55 * median(rows.map((row) => row.height));
  const wraps = Math.max(...steps) > 1.25 * Math.min(...steps) && (ends.length < rows.length || median(steps) > close);
  return runsOf(rows, ({ place }) => place, wraps ? Math.min(close, 1.2 * Math.min(...steps)) : 0).map((run) => ({
    place: (run[0].place + run[run.length - 1].place) / 2,
    pieces: run.flatMap(({ pieces }) => pieces),
  }));
}

function below(plot: Plot, lines: Text[], marks: readonly number[]): Category[] {
  const { box, runs } = plot;
  const foot = runs.up?.ticks.at(-1)?.place ?? box[3] - 15;
  const under = lines
    .flatMap((line) => (isOnEnd(line) ? partBelow(line, foot) : atWideGaps(line)))
    .filter((piece) => {
      const isBelow =
        piece.box[1] > foot - 3 || (piece.roles.xLabel > 0.6 && piece.box[1] > box[1] + 0.2 * height(box));
      return (
        isBelow && /[\p{L}\d+−-]/u.test(piece.text) && aimOf(piece, 0) > box[0] - 4 && aimOf(piece, 0) < box[2] + 10
      );
    });
  const rowOf = (seed: Text) =>
    under.filter((piece) =>
      isLevel(seed)
        ? isLevel(piece) && Math.abs(piece.centre[1] - seed.centre[1]) < 0.6 * seed.height
        : Math.abs(piece.box[1] - seed.box[1]) < 1.3 * seed.height,
    );
  const worth = (seed: Text) =>
    sum(
      rowOf(seed),
      ({ roles, words }) => (0.3 + roles.xLabel) * Math.max(1, isLevel(seed) ? words.length : 1) ** 0.7,
    ) **
      0.5 *
    Math.exp(-Math.abs(seed.box[1] - foot) / 90 - Math.max(0, seed.box[1] - box[3]) / 30);
  const seed = least(under, (piece) => (piece.box[1] > box[3] + 50 ? Infinity : -worth(piece)));
  if (!seed) return [];
  const first = rowOf(seed);
  if (first.filter(isLevel).length <= first.length / 2) {
    const lineStep = seed.height / Math.max(0.4, Math.abs(Math.sin(seed.angle)));
    // A name's second line stands close by its first, where the marks are further apart.
    const isSpaced =
      marks.length > 1 &&
      marks.length < first.length &&
      (marks[marks.length - 1] - marks[0]) / (marks.length - 1) > 2 * lineStep;
    return runsOf(first, (piece) => aimOf(piece, 0), (isSpaced ? 1.35 : 0.5) * lineStep).map((pieces) => ({
      place: sum(pieces, (piece) => aimOf(piece, 0)) / pieces.length,
      pieces,
    }));
  }
  const wordsOf = (piece: Text) => (piece.words.length ? piece.words : piece);
  first.sort((a, b) => a.centre[0] - b.centre[0]);
  const named = (evenNames(first.flatMap(wordsOf).slice(0, 80), marks) ?? first).map((piece) => ({
    place: piece.centre[0],
    pieces: [piece],
  }));
  const nameAt = ({ centre }: Text) => least(named, ({ place }) => Math.abs(place - centre[0]));
  const pitch = named.length > 1 ? pitchOf(named.map(({ place }) => place)) : width(box);
  const rest = under.filter((piece) => isLevel(piece) && !first.includes(piece));
  for (const row of runsOf(rest, ({ centre }) => centre[1], 0.4 * seed.height)) {
    const isMiddle = Math.abs(row[0].centre[0] - centre(box)[0]) < 0.08 * width(box);
    if (row.length === 1 && isMiddle && row[0].roles.xTitle > 0.5 * row[0].roles.xLabel) continue;
    // Long names may be set in two rows by turns.
    const isBetween = (piece: Text) =>
      Math.abs(Math.abs((nameAt(piece)?.place ?? 0) - piece.centre[0]) - pitch / 2) < 0.08 * pitch &&
      marks.some((mark) => Math.abs(mark - piece.centre[0]) < 0.05 * pitch);
    if (row.length > 1 && Math.abs(row.length - named.length) < 2 && row.every(isBetween)) {
      const more = row.map((piece) => ({ place: piece.centre[0], pieces: [piece] }));
      return [...named, ...more].sort((a, b) => a.place - b.place);
    }
    const isTitle = ({ roles }: Text) => roles.xTitle > roles.xLabel;
    const words = row.flatMap((piece) => (isTitle(piece) ? [] : wordsOf(piece)));
    for (const piece of [...row.filter(isTitle), ...[...Map.groupBy(words, nameAt).values()].map(joinedText)]) {
      const above = named.find(({ place }) => Math.abs(place - piece.centre[0]) < Math.max(4, 0.15 * pitch))?.pieces;
      const drop = piece.centre[1] - (above?.at(-1)?.centre[1] ?? -Infinity);
      if (drop > 0 && drop < 1.9 * Math.max(seed.height, piece.height) && piece.length < 1.1 * pitch)
        above?.push(piece);
    }
  }
  return named;
}

/** A name on its end may have been read as one line with a number over its bar. */
function partBelow(line: Text, foot: number): Text {
  const words = line.words.filter(({ centre }) => centre[1] > foot);
  if (!words.length || words.length === line.words.length) return line;
  const box = union(words.map((word) => word.box));
  return { ...line, box, centre: centre(box), text: words.map(({ text }) => text).join(' '), words };
}

/** Neighbouring names may have been read as one line. */
function atWideGaps(line: Text): Text[] {
  if (!isLevel(line) || line.words.length < 2) return [line];
  const isList = line.words.length > 2 && line.words.every(({ text }) => /\d/.test(text));
  const parts: Text[][] = [];
  line.words.forEach((word, i) => {
    if (!i || isList || distance(line.words[i - 1].quad[1], word.quad[0]) > 0.75 * line.height) parts.push([]);
    parts[parts.length - 1].push(word);
  });
  return parts.length > 1 ? parts.map(joinedText) : [line];
}
