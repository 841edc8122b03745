/** A plot's axes: their ticks, scales and titles. */
import { least } from '../../../core/collections.ts';
import { centre, distance, gapBetween, type Point, union } from '../../../core/geometry.ts';
import type { ChartAxis } from '../../../record/chart.ts';
import { type Plot, spotsIn } from '../plot.ts';
import { isLevel, isOnEnd, joined, type Text } from '../seeing/texts.ts';
import { calibrate } from './calibrate.ts';
import { findCategories, outnumber, withUnnamed } from './categories.ts';
import { parseFactor, parseLabels, unitOf } from './numbers.ts';
import type { Direction, Run } from './runs.ts';
import { slipOf } from './tick-marks.ts';

const BREAK_SCORE = 0.35;
/** In working pixels. A label's middle is a poorer guide than a tick. */
const [UNSEEN_TICK_ERROR, SNAP, TICK_LENGTH] = [1.5, 2.5, 6];

export interface ReadAxis {
  axis: ChartAxis;
  /** In working pixels. */
  error: number;
  /** Whether its ticks lie on the PDF's paths. */
  isExact: boolean;
  /** Its labels and title. */
  texts: Text[];
}

/** The value axis, and any second one. */
export function valueAxes(plot: Plot): { y: ReadAxis; y2?: ReadAxis } {
  const { across, up, second } = plot.runs;
  const y = plot.horizontal ? numberAxis(plot, 0, across) : numberAxis(plot, 1, up);
  const y2 = second && !plot.horizontal && numberAxis(plot, 1, second);
  const labelsOf = ({ axis }: ReadAxis) => new Set(axis.ticks.map(({ label }) => label));
  // A second axis that cannot be read still puts the first in doubt, unless it only repeats it.
  return { y, ...(y2 && !labelsOf(y2).isSubsetOf(labelsOf(y)) && { y2 }) };
}

/** `marks` are the places of any bars or boxes, in order. */
export function positionAxis(plot: Plot, marks: readonly number[] = [], isOneKind = false): ReadAxis {
  const direction = plot.horizontal ? 1 : 0;
  const found = findCategories(plot, direction, marks);
  const named = found.filter(({ pieces }) => pieces.length).length;
  const isSparse = isOneKind && outnumber(marks, found);
  if (plot.kind === 'line' || plot.kind === 'scatter' || isSparse) {
    const numeric = numberAxis(plot, direction, plot.runs[direction ? 'up' : 'across']);
    const { scale, ticks, breaks = [] } = numeric.axis;
    const isEven = ticks.filter(({ value }) => value !== null).length >= 0.7 * ticks.length && breaks.length <= 2;
    if (scale && isEven && ticks.length >= (ticks.length > 2 ? 0.5 : 1) * named) return numeric;
    if (!named && !isSparse) return numeric;
  }
  const categories = isSparse ? withUnnamed(found, marks) : found;
  const labels = categories.flatMap(({ pieces }) => pieces);
  const titles = titleOf(plot, direction, labels, false);
  const title = joined(titles) || null;
  const ticks = categories.map(({ place, pieces }) => ({
    at: pointOn(direction, place, plot.box[direction ? 0 : 3]),
    label: joined(pieces) || null,
    value: null,
  }));
  return {
    axis: { title, unit: unitOf(title, []), scale: 'category', ticks },
    error: 0,
    isExact: true,
    texts: [...labels, ...titles],
  };
}

const pointOn = (direction: Direction, place: number, line: number): Point =>
  direction ? [line, place] : [place, line];

function numberAxis(plot: Plot, direction: Direction, run: Run | undefined): ReadAxis {
  const line = run?.line ?? plot.box[direction ? 0 : 3];
  const placeOf = (at: Point) => (direction ? -at[1] : at[0]);
  const factor = factorOf(plot, direction);
  const slip = run ? slipOf(run, plot.sight) : 0;
  const ticks = (run?.ticks ?? [])
    .filter(({ text }) => text.text !== factor?.text.text)
    .map(({ text, place, isSeen }) => {
      const seen = pointOn(direction, place + slip, line);
      const drawn = plot.drawing?.ontoEdge(seen, direction, isSeen ? SNAP : 1.5 * SNAP, TICK_LENGTH);
      return { text, at: drawn ?? seen, isExact: Boolean(drawn), isSeen };
    });
  const labels = ticks.map(({ text }) => text.text);
  const numbers = parseLabels(labels).flatMap((value, i) =>
    value === null ? [] : { ...ticks[i], place: placeOf(ticks[i].at), value },
  );
  const exact = numbers.filter(({ isExact }) => isExact);
  const isExact = exact.length >= Math.max(2, 0.7 * numbers.length);
  const seenBreaks = spotsIn(plot, 'break', BREAK_SCORE).filter(({ at }) => Math.abs(at[1 - direction] - line) < 6);
  const best = calibrate(
    isExact ? exact : numbers,
    seenBreaks.map(({ at }) => placeOf(at)),
  );
  // Bars may stand back to back, with sizes on either side. A PDF's own text loses no minus signs.
  const isMirrored =
    plot.kind === 'bar' &&
    isExact &&
    numbers.every(({ value }) => value >= 0) &&
    best?.readings.some(({ value }) => value < 0);
  const fit = isMirrored ? null : best;

  const titles = titleOf(
    plot,
    direction,
    ticks.map(({ text }) => text),
    run?.isOpposite ?? false,
  );
  const title = joined(titles) || null;
  const axis: ChartAxis = {
    title,
    unit: unitOf(title, labels),
    scale: fit?.scale ?? null,
    ticks: ticks.map(({ at, text }) => {
      const value = fit?.readings.find(({ place }) => place === placeOf(at))?.value;
      return {
        at,
        label: text.text,
        value: value === undefined ? null : Number((value * (factor?.value ?? 1)).toPrecision(12)),
      };
    }),
  };
  if (fit?.breaks.length)
    axis.breaks = fit.breaks.map((gap) => ({ at: pointOn(direction, direction ? -gap : gap, line) }));
  const error = Math.max(fit?.error ?? 0, isExact || ticks.some(({ isSeen }) => isSeen) ? 0 : UNSEEN_TICK_ERROR);
  return { axis, error, isExact, texts: [...ticks.map(({ text }) => text), ...titles] };
}

function factorOf({ texts, box }: Plot, direction: Direction): { text: Text; value: number } | undefined {
  const end: Point = direction ? [box[0], box[1]] : [box[2], box[3]];
  const factors = texts.flatMap((text) => {
    const value = parseFactor(text.text);
    return value === null || !isLevel(text) ? [] : { text, value };
  });
  // "1e6" is a tick's label where there are others like it.
  const lone = factors.filter(
    ({ text }) =>
      !/^1e/.test(text.text) || !texts.some((other) => other !== text && /^[\d.]+e[-+]?\d+$/.test(other.text)),
  );
  return lone.find(({ text }) => distance(text.centre, end) < 2 * text.height + text.length + 10);
}

/** The text beyond the labels that runs along the axis, near its middle. */
function titleOf({ texts, box }: Plot, direction: Direction, labels: Text[], isOpposite: boolean): Text[] {
  const cross = 1 - direction;
  const outwards = isOpposite === !direction ? -1 : 1;
  const whole = union([box, ...labels.map((label) => label.box)]);
  const outOf = (text: Text) => outwards * (text.centre[cross] - box[outwards > 0 ? cross + 2 : cross]);
  const isLabel = (text: Text) => labels.some((label) => gapBetween(label.box, [...text.centre, ...text.centre]) === 0);
  const role = direction ? 'yTitle' : 'xTitle';
  const candidates = texts.filter(
    (text) =>
      outOf(text) > 0 &&
      !isLabel(text) &&
      ((direction ? isOnEnd : isLevel)(text) ? text.roles.key < 0.6 : text.role === role),
  );
  const length = box[direction + 2] - box[direction];
  const first = least(candidates, (text) => {
    const [gap, aside] = [gapBetween(text.box, whole), Math.abs(text.centre[direction] - centre(box)[direction])];
    return gap < 3.5 * text.height && aside < (0.2 + 0.4 * text.roles[role]) * length
      ? gap + aside - 20 * text.roles[role]
      : Infinity;
  });
  if (!first) return [];
  const block = [first];
  for (const text of candidates.toSorted((a, b) => gapBetween(a.box, first.box) - gapBetween(b.box, first.box))) {
    const isCentred = Math.abs(text.centre[direction] - first.centre[direction]) < 1.2 * first.height;
    const isNext = isCentred
      ? gapBetween(text.box, first.box) < 0.7 * first.height
      : Math.abs(text.centre[cross] - first.centre[cross]) < 0.6 * first.height &&
        gapBetween(text.box, union(block.map(({ box }) => box))) < first.height;
    if (text !== first && isNext && text.roles.key < text.roles[role]) block.push(text);
  }
  return block;
}
