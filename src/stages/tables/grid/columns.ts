/** Finds the upright lines that part a table's columns. */
import { least, sum } from '../../../core/collections.ts';
import { height, overlapY, type Box } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { standsBetween, type Band, type Phrase } from '../page/phrases.ts';

/** A stretch of x that speaks for a divide (the white between two phrases) or against one (a phrase). */
interface Vote {
  from: number;
  to: number;
  weight: number;
}

interface Gap extends Vote {
  left: Phrase;
  right: Phrase;
}

/** In ems, the widest gap that is likelier within a cell, unless head and body both have it. */
const NARROW = 1.3;
/** What a phrase costs a divide that runs through it. Heads and lines of one phrase often span columns. */
const CROSSING = { body: 1, head: 0.3, alone: 0.25 };
/** What a gap counts for: with a bar in it, and without one in a table whose columns have bars. */
const GAP = { barred: 3, unbarred: 0.15 };
/** A divide needs more support than this. */
const ENOUGH = 0.3;

/** The x of each divide, from left to right. The head is what lies above `headEnd`. */
export function findDivides(bands: Band[], bars: Box[], headEnd: number): number[] {
  const crossings = bands.flatMap(({ phrases, y }) => {
    const weight = phrases.length === 1 ? CROSSING.alone : y < headEnd ? CROSSING.head : CROSSING.body;
    return phrases.map(({ box }): Vote => ({ from: box[0] + 0.5, to: box[2] - 0.5, weight }));
  });
  const all = gapsOf(bands, bars);
  let gaps = all;
  const ends = [...new Set([...gaps, ...crossings].flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const places = ends.slice(1).map((end, i) => (end + ends[i]) / 2);
  const against = totals(crossings, places);

  // The best divide is taken first, and the gaps that it explains speak for no other.
  const divides: number[] = [];
  for (;;) {
    const support = totals(gaps, places);
    const best = least(places.keys(), (i) => against[i] - support[i]);
    if (best === undefined || support[best] - against[best] <= ENOUGH) return divides.sort((a, b) => a - b);
    const x = places[best];
    const isAt = ({ from, to }: Gap): boolean => x >= from && x <= to;
    if (!isWithinCells(gaps.filter(isAt), headEnd, all)) divides.push(x);
    gaps = gaps.filter((gap) => !isAt(gap));
  }
}

/** Lists, brackets and justified text open narrow gaps, but in the head alone or in the body alone. */
function isWithinCells(gaps: Gap[], headEnd: number, all: Gap[]): boolean {
  const isInHead = ({ left }: Gap): boolean => left.y < headEnd;
  const isBetweenFigures = ({ left, right }: Gap): boolean => /[\d)]$/.test(left.text) && /^[-−–<]?\d/.test(right.text);
  return (
    all.some(isInHead) &&
    new Set(gaps.map(isInHead)).size === 1 &&
    median(gaps.map(({ from, to, left }) => (to - from) / left.size)) < NARROW &&
    !gaps.some((gap) => gap.weight === GAP.barred || isBetweenFigures(gap))
  );
}

/** The weight of the votes over each of the sorted places. */
function totals(votes: Vote[], places: number[]): number[] {
  const steps: { x: number; weight: number }[] = [];
  for (const { from, to, weight } of votes) if (from < to) steps.push({ x: from, weight }, { x: to, weight: -weight });
  steps.sort((a, b) => a.x - b.x);
  let [next, total] = [0, 0];
  return places.map((x) => {
    while (next < steps.length && steps[next].x < x) total += steps[next++].weight;
    return total;
  });
}

function gapsOf(bands: Band[], bars: Box[]): Gap[] {
  const pairs = bands.flatMap((band, i) => {
    // A cell that is centred beside a wrapped one stands half a line off.
    const near = bands.slice(Math.max(0, i - 2), i + 3).flatMap(({ phrases }) => phrases);
    return band.phrases.flatMap((left) => {
      const isBeside = ({ box }: Phrase): boolean =>
        box[0] >= left.box[2] - 0.5 && overlapY(box, left.box) > 0.25 * Math.min(height(box), height(left.box));
      const right = least(near, (other) => (other !== left && isBeside(other) ? other.box[0] : Infinity));
      return right ? [{ left, right, isBarred: bars.some((bar) => standsBetween(bar, left.box, right.box)) }] : [];
    });
  });
  const hasBars = sum(pairs, ({ isBarred }) => Number(isBarred)) > 0.7 * pairs.length;
  return pairs.map(({ left, right, isBarred }) => ({
    left,
    right,
    from: left.box[2] - 0.5,
    to: right.box[0] + 0.5,
    weight: isBarred ? GAP.barred : weightOf(left, right) * (hasBars ? GAP.unbarred : 1),
  }));
}

/** Figures are lined up on their signs and brackets, which opens gaps within a cell. */
function weightOf(left: Phrase, right: Phrase): number {
  const ems = (right.box[0] - left.box[2]) / Math.max(left.size, right.size);
  if (/[±=×]$|^[•●▪◦]$/.test(left.text) || /^[±=×]|^[*∗†‡]+$/.test(right.text)) return ems < 2.5 ? 0 : 0.3;
  return Math.min(1, Math.max(0.1, (ems - 0.35) / 0.6));
}
