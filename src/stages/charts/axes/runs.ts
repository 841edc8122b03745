/** Rows and columns of numbers that may label an axis. The text is surer than the network, so it leads. */
import { least, sum } from '../../../core/collections.ts';
import { type Box, type Point, union } from '../../../core/geometry.ts';
import { inLine } from '../../../core/line-fit.ts';
import { median } from '../../../core/statistics.ts';
import type { Spot, Spots } from '../seeing/spots.ts';
import { isLevel, isOnEnd, type Text } from '../seeing/texts.ts';
import { parseLabels, parseNumber } from './numbers.ts';

/** In working pixels: how far a tick may stand from its label, and a label's middle from the scale. */
const [TICK_REACH, IN_LINE] = [26, 3.5];
/** What the network must see of ticks and labels, on average and in all. */
const [MEAN_EVIDENCE, TOTAL_EVIDENCE] = [0.45, 1.7];
/** What each label adds if they are evenly spaced. */
const EVEN_EVIDENCE = 0.32;

/** 0 for an axis that runs across the page, 1 for one that runs up it. */
export type Direction = 0 | 1;

export interface Run {
  direction: Direction;
  /** In order down or across the page. */
  ticks: { text: Text; place: number; isSeen: boolean }[];
  /** Where the axis itself stands. */
  line: number;
  /** Whether the labels stand to the right of it or above it. */
  isOpposite: boolean;
  box: Box;
  pitch: number;
  evidence: number;
}

/** All rows and columns of numbers, whether or not anything shows them to be axes. */
export function findRuns(texts: readonly Text[], spots: Spots): Run[] {
  return ([0, 1] as const).flatMap((direction) => {
    // Labels that run along the axis may have been read as one line.
    const isOne = ({ text }: Text) => /^\d{1,3}( [05]00)+$|^[1-9] [05]$|^\S+ %$|^[-−] \S+$/.test(text);
    const pieces = texts.flatMap((line) => ((direction ? isOnEnd : isLevel)(line) && !isOne(line) ? line.words : line));
    const numbers = pieces.filter(({ text }) => (parseNumber(text) ?? parseLabels([text])[0]) !== null);
    return alignedGroups(numbers, direction)
      .flatMap((group) => sequencesIn(group, direction))
      .map((labels) => withTicks(labels, direction, spots[direction ? 'yTick' : 'xTick']));
  });
}

export function axesAmong(candidates: readonly Run[]): Run[] {
  const runs: Run[] = [];
  for (const run of candidates.toSorted((a, b) => b.evidence - a.evidence)) {
    const isTaken = ({ text }: Run['ticks'][number]) =>
      runs.some(({ ticks }) => ticks.some((tick) => tick.text === text));
    const isBelieved = run.evidence >= Math.max(TOTAL_EVIDENCE, MEAN_EVIDENCE * Math.min(run.ticks.length, 6));
    if (isBelieved && run.ticks.filter(isTaken).length < 0.4 * run.ticks.length) runs.push(run);
  }
  return runs;
}

/** Where a label points to: its middle or, if it slants, its upper end. */
export function aimOf(piece: Text, direction: Direction): number {
  if (direction || isLevel(piece) || isOnEnd(piece)) return piece.centre[direction];
  return piece.centre[0] - (Math.sign(piece.angle) * (piece.length * Math.cos(piece.angle))) / 2;
}

/** Labels are set flush with either side, or centred. */
function alignedGroups(pieces: Text[], direction: Direction): Text[][] {
  const cross = 1 - direction;
  const isMate = (seed: Text, { box, centre }: Text) =>
    Math.min(
      Math.abs(box[cross] - seed.box[cross]),
      Math.abs(centre[cross] - seed.centre[cross]),
      Math.abs(box[cross + 2] - seed.box[cross + 2]),
    ) <
    0.45 * seed.height;
  const groups: Text[][] = [];
  for (let rest = pieces.slice(0, 400); rest.length > 1;) {
    const matesOf = (seed: Text) => rest.filter((piece) => isMate(seed, piece));
    const group = matesOf(least(rest, (seed) => -matesOf(seed).length) ?? rest[0]);
    if (group.length < 2) break;
    groups.push(group.sort((a, b) => aimOf(a, direction) - aimOf(b, direction)));
    rest = rest.filter((piece) => !group.includes(piece));
  }
  return groups;
}

/** Plots in a row or a column have their labels in line with each other's. */
function sequencesIn(group: Text[], direction: Direction): Text[][] {
  if (group.length < 2) return [];
  const values = parseLabels(group.map(({ text }) => text)).map((value) => value ?? NaN);
  const places = group.map((piece) => aimOf(piece, direction));
  const cores = [Number, Math.log10].map((bend) => {
    const usable = [...group.keys()].filter((i) => Number.isFinite(bend(values[i]))).slice(0, 60);
    const core = inLine(usable, (i): Point => [bend(values[i]), places[i]], IN_LINE);
    // Two axes' labels may fall on one line by chance, but then others lie between them.
    const far = core.findIndex((index, i) => i > 0 && index - core[i - 1] > 3);
    return far < 0 ? core : far > core.length / 2 ? core.slice(0, far) : core.slice(far);
  });
  const core = cores[1].length > cores[0].length ? cores[1] : cores[0];
  if (core.length < 2) return [group];
  let [from, to] = [core[0], core[core.length - 1]];
  const sense = Math.sign(values[to] - values[from]);
  const pitch = (places[to] - places[from]) / (to - from);
  // The labels go on past a break, or past nought with their minus signs unread.
  const goesOn = (a: number, b: number) => {
    const gap = places[b] - places[a];
    const [inner, outer] = direction ? [a, b] : [b, a];
    const step = Math.abs(values[core[1]] - values[core[0]]) / (core[1] - core[0]);
    const isMirrored =
      Math.abs(gap - pitch) < IN_LINE &&
      Math.abs(Math.abs(values[outer]) - Math.abs(values[inner]) - step) < 0.01 * step &&
      Math.abs(values[direction ? core[core.length - 1] : core[0]]) < step;
    return isMirrored || (gap < 3 * pitch && sense * (values[b] - values[a]) > 0);
  };
  while (from > 0 && goesOn(from - 1, from)) from--;
  while (to < group.length - 1 && goesOn(to, to + 1)) to++;
  const others = [group.slice(0, from), group.slice(to + 1)].flatMap((rest) => sequencesIn(rest, direction));
  return [group.slice(from, to + 1), ...others];
}

function withTicks(labels: Text[], direction: Direction, spots: Spot[]): Run {
  const cross = 1 - direction;
  const box = union(labels.map((label) => label.box));
  const aims = labels.map((label) => aimOf(label, direction));
  const pitch = median(aims.slice(1).map((aim, i) => aim - aims[i]));
  const isEven =
    labels.length > 2 &&
    aims.every((aim, i) => !i || Math.abs(aim - aims[i - 1] - pitch) < 2) &&
    pitch > 1.3 * labels[0].height;
  const sides = [1, -1].map((way) => {
    const edge = median(labels.map((label) => label.box[way > 0 ? cross + 2 : cross]));
    const seen = labels.map((label, i) =>
      spots.find(({ at }) => {
        const out = way * (at[cross] - edge);
        const slack = Math.min(
          0.4 * pitch,
          Math.max(3, (direction ? 0.5 : isLevel(label) || isOnEnd(label) ? 0.7 : 0.3) * label.height),
        );
        return out > -3 && out < TICK_REACH && Math.abs(at[direction] - aims[i]) < slack;
      }),
    );
    const isOpposite = way > 0 === !direction;
    return {
      seen,
      isOpposite,
      fallback: edge + 5 * way,
      score: sum(seen, (spot) => spot?.score ?? 0) * (isOpposite ? 0.8 : 1),
    };
  });
  const { seen, isOpposite, fallback, score } =
    least(sides, (side) => (side.isOpposite ? 0.01 : 0) - side.score) ?? sides[0];
  const sure = seen.map((spot) => (spot && spot.score > 0.3 ? spot : undefined));
  const slips = sure.flatMap((spot, i) => (spot ? spot.at[direction] - aims[i] : []));
  const slip = slips.length ? median(slips) : 0;
  return {
    direction,
    ticks: labels.map((text, i) => {
      // A tick that strays from its label unlike all the others is some other mark.
      const own = sure[i]?.at[direction];
      const isSeen = own !== undefined && Math.abs(own - aims[i] - slip) < 2.5;
      return { text, place: isSeen ? own : aims[i] + slip, isSeen };
    }),
    line: slips.length ? median(sure.flatMap((spot) => spot?.at[cross] ?? [])) : fallback,
    isOpposite,
    box,
    pitch,
    evidence:
      score + sum(labels, ({ roles }) => 0.6 * roles[direction ? 'yLabel' : 'xLabel'] + (isEven ? EVEN_EVIDENCE : 0)),
  };
}
