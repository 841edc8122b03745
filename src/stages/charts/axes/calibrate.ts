/** Finds the scale that an axis's labels agree on, and leaves out those that were misread. */
import { least, sum } from '../../../core/collections.ts';
import type { Point } from '../../../core/geometry.ts';
import { fitLine, inLine } from '../../../core/line-fit.ts';

/** How far a tick may lie from where the scale puts it, in working pixels. */
const TOLERANCE = 2;
/** The share of the numbers that must agree. */
const QUORUM = 0.62;
/** More than any axis has, and few enough to try in pairs. */
const MOST_LABELS = 60;

export interface Reading {
  /** Grows upwards or rightwards. */
  place: number;
  value: number;
}

export interface Calibration {
  scale: 'linear' | 'log';
  /** The readings that stand, in order. */
  readings: Reading[];
  breaks: number[];
  /** The ticks' root mean square distance from the scale. */
  error: number;
}

type Scale = Calibration['scale'];

/** `seenBreaks` are the places at which the axis is drawn broken. */
export function calibrate(numbers: readonly Reading[], seenBreaks: readonly number[]): Calibration | null {
  const sorted = numbers.toSorted((a, b) => a.place - b.place);
  if (sorted.length < 2 || sorted.length > MOST_LABELS) return null;
  const fits = [sorted, ...withLostMinus(sorted)].flatMap((readings) =>
    (['linear', 'log'] as const).flatMap((scale) => fitStretches(readings, scale, seenBreaks) ?? []),
  );
  // Any two labels lie in line, so each stretch has two for nothing.
  const support = ({ readings, breaks, scale, error }: Calibration) =>
    readings.length -
    1.6 * new Set(readings.map(({ place }) => breaks.filter((gap) => gap < place).length)).size -
    (scale === 'log' ? 0.1 : 0) -
    error / TOLERANCE;
  const best = least(fits.filter(isLikely), (fit) => -support(fit));
  const needed = sorted.length === 2 ? 2 : Math.max(3, QUORUM * sorted.length);
  const senses = new Set(best?.readings.slice(1).map(({ value }, i) => Math.sign(value - best.readings[i].value)));
  return best && best.readings.length >= needed && senses.size === 1 ? best : null;
}

/** Any two numbers make a scale, so they must be such as an axis has: steps from nought, or powers of ten. */
function isLikely({ scale, readings }: Calibration): boolean {
  if (readings.length > 2) return true;
  const [a, b] = readings.map(({ value }) => (scale === 'log' ? Math.log10(value) : value));
  const steps = (2 * a) / (b - a);
  return scale === 'log'
    ? [a, b].every((power) => Number.isInteger(Number(power.toFixed(6))))
    : Math.abs(steps - Math.round(steps)) < 1e-6;
}

/** A minus sign is easily missed, and then the numbers fall to nought and rise again. */
function withLostMinus(sorted: Reading[]): Reading[][] {
  const sizes = sorted.map(({ value }) => Math.abs(value));
  const turn = sizes.indexOf(Math.min(...sizes));
  const isSigned = sorted.some(({ value }) => value < 0);
  const ends = [turn, turn + 1].filter((end) => end > 0 && (isSigned || turn < sorted.length - 1) && turn > 0);
  return ends.map((end) => sorted.map(({ place }, i) => ({ place, value: i < end ? -sizes[i] : sizes[i] })));
}

function fitStretches(sorted: Reading[], scale: Scale, seenBreaks: readonly number[]): Calibration | null {
  const pointOf = ({ place, value }: Reading): Point => [scale === 'log' ? Math.log10(value) : value, place];
  const agreeing = (readings: Reading[]) =>
    inLine(scale === 'log' ? readings.filter(({ value }) => value > 0) : readings, pointOf, TOLERANCE);
  const main = unbroken(agreeing(sorted), sorted, pointOf);
  if (main.length < 2) return null;
  const sense = Math.sign(main[main.length - 1].value - main[0].value);
  const stretches = [main];
  const breaks: number[] = [];

  for (const way of [-1, 1]) {
    let edge = main[way < 0 ? 0 : main.length - 1];
    for (;;) {
      const { place, value } = edge;
      const beyond = sorted.filter(
        (other) => way * (other.place - place) > 0 && way * sense * (other.value - value) > 0,
      );
      const next = beyond.at(way < 0 ? -1 : 0);
      if (!next) break;
      const stretch = agreeing(beyond);
      const first = stretch.at(way < 0 ? -1 : 0) ?? next;
      const seen = seenBreaks.find((gap) => way * (gap - place) > -TOLERANCE && way * (first.place - gap) > -TOLERANCE);
      const isScale = stretch.length >= (seen === undefined ? 3 : 2);
      // Labels that go on in order but off the scale mean a break, even if none was seen: nothing is read beyond it.
      const [inner, outer] = [place + way * TOLERANCE, first.place - way * TOLERANCE];
      if (seen !== undefined) breaks.push(Math.min(Math.max(seen, Math.min(inner, outer)), Math.max(inner, outer)));
      else breaks.push(inner, outer);
      if (!isScale) break;
      stretches.push(stretch);
      edge = stretch[way < 0 ? 0 : stretch.length - 1];
    }
  }
  const readings = stretches.flat().sort((a, b) => a.place - b.place);
  const [first, last] = [readings[0].place, readings[readings.length - 1].place];
  const outerBreaks = seenBreaks.filter((gap) => gap < first - TOLERANCE || gap > last + TOLERANCE);
  const squares = sum(stretches, (stretch) => {
    const points = stretch.map(pointOf);
    const { slope, offset } = fitLine(points) ?? { slope: 0, offset: 0 };
    return sum(points, ([value, place]) => (offset + slope * value - place) ** 2);
  });
  return { scale, readings, breaks: [...breaks, ...outerBreaks], error: Math.sqrt(squares / readings.length) };
}

/** A label that is in order but far off the scale stands by a break, and those beyond it only agree by chance. */
function unbroken(agreeing: Reading[], sorted: Reading[], pointOf: (reading: Reading) => Point): Reading[] {
  const fit = fitLine(agreeing.map(pointOf));
  if (!fit) return agreeing;
  const parts: Reading[][] = [];
  agreeing.forEach((reading, i) => {
    const isStray = (other: Reading) =>
      other.place > agreeing[i - 1].place &&
      other.place < reading.place &&
      (other.value - agreeing[i - 1].value) * (reading.value - other.value) > 0 &&
      Math.abs(fit.offset + fit.slope * pointOf(other)[0] - other.place) > 3 * TOLERANCE;
    // A misread label in the middle of an axis has several that agree on either side.
    if (!i || ((i === 1 || i === agreeing.length - 1) && sorted.some(isStray))) parts.push([]);
    parts[parts.length - 1].push(reading);
  });
  return least(parts, ({ length }) => -length) ?? agreeing;
}
