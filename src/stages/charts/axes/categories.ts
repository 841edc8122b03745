/** The names along an axis of categories, and where each stands. */
import { least, sum } from '../../../core/collections.ts';
import { centre, containsPoint, distance, height, width } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { type Plot, runsOf } from '../plot.ts';
import { isLevel, isOnEnd, joinedText, type Text } from '../seeing/texts.ts';
import { aimOf, type Direction } from './runs.ts';

export interface Category {
  place: number;
  /** None where a name is missing from an even row of them. */
  pieces: Text[];
}

export function findCategories(plot: Plot, direction: Direction): Category[] {
  const taken = new Set(
    [plot.runs[direction ? 'across' : 'up'], plot.runs.second].flatMap(
      (run) => run?.ticks.map(({ text }) => text) ?? [],
    ),
  );
  const free = plot.texts.filter((line) => !taken.has(line) && !line.words.some((word) => taken.has(word)));
  const named = direction ? beside(plot, free) : below(plot, free);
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

function below(plot: Plot, lines: Text[]): Category[] {
  const { box, runs } = plot;
  const foot = runs.up?.ticks.at(-1)?.place ?? box[3] - 15;
  const under = lines
    .flatMap((line) => (line.length > 0.55 * width(box) && atEvenSteps(line)) || atWideGaps(line))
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
    sum(rowOf(seed), ({ roles }) => 0.3 + roles.xLabel) ** 0.5 *
    Math.exp(-Math.abs(seed.box[1] - foot) / 90 - Math.max(0, seed.box[1] - box[3]) / 30);
  const seed = least(under, (piece) => (piece.box[1] > box[3] + 50 ? Infinity : -worth(piece)));
  if (!seed) return [];
  const first = rowOf(seed);
  if (first.filter(isLevel).length <= first.length / 2) {
    const isSlanted = !first.some(isOnEnd);
    const gap = (isSlanted ? 0.7 : 0.5) * seed.height;
    return runsOf(first, (piece) => aimOf(piece, 0), gap).map((pieces) => ({ place: aimOf(pieces[0], 0), pieces }));
  }
  const named = first
    .sort((a, b) => a.centre[0] - b.centre[0])
    .map((piece) => ({ place: piece.centre[0], pieces: [piece] }));
  const pitch = named.length > 1 ? median(named.slice(1).map(({ place }, i) => place - named[i].place)) : width(box);
  const rest = under.filter((piece) => isLevel(piece) && !first.includes(piece));
  for (const row of runsOf(rest, ({ centre }) => centre[1], 0.4 * seed.height)) {
    const isMiddle = Math.abs(row[0].centre[0] - centre(box)[0]) < 0.08 * width(box);
    if (row.length === 1 && isMiddle && row[0].roles.xTitle > 0.5 * row[0].roles.xLabel) continue;
    for (const piece of row) {
      const above = named.find(({ place }) => Math.abs(place - piece.centre[0]) < Math.max(4, 0.15 * pitch))?.pieces;
      const drop = piece.centre[1] - (above?.at(-1)?.centre[1] ?? -Infinity);
      if (drop > 0 && drop < 1.9 * Math.max(seed.height, piece.height) && piece.length < 1.1 * pitch)
        above?.push(piece);
    }
  }
  return named;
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

/** Names that nearly touch show only by their even steps. */
function atEvenSteps({ words, ...line }: Text): Text[] | undefined {
  if (line.roles.xTitle > line.roles.xLabel || Math.abs(line.angle) > 0.2) return undefined;
  return [1, 2, 3]
    .filter((size) => words.length % size === 0 && words.length / size > 2)
    .map((size) =>
      Array.from({ length: words.length / size }, (_, i) => joinedText(words.slice(i * size, (i + 1) * size))),
    )
    .find((names) => {
      const steps = names.slice(1).map(({ centre }, i) => centre[0] - names[i].centre[0]);
      const starts = new Set(
        names.map(({ text }) =>
          text[0]
            .replace(/\p{Lu}/u, 'A')
            .replace(/\p{Ll}/u, 'a')
            .replace(/\d/, '0'),
        ),
      );
      return starts.size === 1 && Math.max(...steps) < 1.25 * Math.min(...steps);
    });
}
