/** Where lines that look alike meet, a trace may change from one to the other. Lines that cross, though, go straight on. */
import type { Point } from '../../../core/geometry.ts';
import { runsOf } from '../plot.ts';
import { colourOf, SAME_STYLE, styleGap } from '../seeing/style.ts';
import { passing } from './polyline.ts';
import type { Trace } from './trace.ts';

/** Lines whose styles are nearer than this are often mixed up where they meet. */
const CONFUSABLE = SAME_STYLE / 4;
/** In working pixels: lines that touch, lines that are well apart, and the stretch over which a heading is taken. */
const [TOUCHING, APART, RUN_UP] = [3, 8, 10];
/** In radians: by how much one way through a meeting must be the straighter. */
const STRAIGHTER = 0.3;

/** Mends the traces, and gives those that may still be mixed up. */
export function untangle(traces: Trace[]): Set<Trace> {
  const mixed = new Set<Trace>();
  for (const [i, a] of traces.entries()) {
    // The network's styles drift along a line, so any two of one colour may have been changed over.
    for (const b of traces
      .slice(i + 1)
      .filter(({ style }) => styleGap(colourOf(style), colourOf(a.style)) < CONFUSABLE)) {
      const isAlike = styleGap(a.style, b.style) < CONFUSABLE;
      for (const [from, to] of meetingsOf(a, b)) {
        const [before, after] = [from - RUN_UP, to].map((x) => [a, b].map((trace) => headingOf(trace, x)));
        const [kept, swapped] = [after, after.toReversed()].map(
          (next) => Math.abs(before[0] - next[0]) + Math.abs(before[1] - next[1]),
        );
        const isParallel = [before, after].every(([own, other]) => Math.abs(own - other) < STRAIGHTER / 2);
        const sides = [from - RUN_UP / 2, to + RUN_UP / 2].map((x) => levelOf(a, x) - levelOf(b, x));
        // Lines that run side by side do not cross all at once.
        const isLeap = isParallel && to - from < RUN_UP && sides.every((gap) => Math.abs(gap) > 1.5 * TOUCHING);
        if (!isLeap && (to - from > 3 * RUN_UP || !(Math.abs(kept - swapped) > STRAIGHTER))) {
          if (isAlike) mixed.add(a).add(b);
        } else if (isLeap ? sides[0] * sides[1] < 0 : swapped < kept) {
          const isBefore = ([x]: Point) => x < (from + to) / 2;
          const joined = (head: Trace, tail: Trace) => [
            ...head.points.filter(isBefore),
            ...tail.points.filter((at) => !isBefore(at)),
          ];
          [a.points, b.points] = [joined(a, b), joined(b, a)];
        }
      }
    }
  }
  return mixed;
}

const levelOf = ({ points }: Trace, x: number) => passing(points, x, 0)?.[1] ?? NaN;
const headingOf = (trace: Trace, x: number) => Math.atan2(levelOf(trace, x + RUN_UP) - levelOf(trace, x), RUN_UP);

/** The stretches in which two traces touch, with both well apart somewhere before and after. */
function meetingsOf(a: Trace, b: Trace): [from: number, to: number][] {
  const gaps = [...new Set(a.points.map(([x]) => Math.round(x)))].map((x) => ({
    x,
    gap: Math.abs(levelOf(a, x) - levelOf(b, x)),
  }));
  const apart = gaps.filter(({ gap }) => gap > APART).map(({ x }) => x);
  const touching = gaps.filter(({ x, gap }) => gap < TOUCHING && x > apart[0] && x < apart[apart.length - 1]);
  return runsOf(touching, ({ x }) => x, RUN_UP).map((run) => [run[0].x - 2, run[run.length - 1].x + 2]);
}
