/** The kind of a plot: by how the network sees its area, and by the marks that it finds there. */
import { sum } from '../../core/collections.ts';
import { distance, type Point } from '../../core/geometry.ts';
import { median } from '../../core/statistics.ts';
import { findBodies, whiskersOn } from './marks/boxes.ts';
import { lineStrength } from './marks/trace.ts';
import { edgesIn, type Plot, spotsIn } from './plot.ts';
import { AREAS, RIDGES } from './seeing/channels.ts';
import { cellAt } from './seeing/sight.ts';
import type { Spot } from './seeing/spots.ts';

/** The mean score of the few strongest, where those that are missing count as nought. */
const strength = (found: { score: number }[], few: number) => sum(found.slice(0, few), ({ score }) => score) / few;

/** The dots of a dotted line follow each other closely, at one step. */
function isDotted(dots: readonly Spot[]): boolean {
  const steps = dots.slice(0, 60).map(({ at }) => Math.min(...dots.map((other) => distance(at, other.at) || Infinity)));
  const usual = median(steps);
  return (
    dots.length > 15 && usual < 8 && steps.filter((step) => Math.abs(step - usual) < 0.8).length > 0.7 * steps.length
  );
}

/** A line chart's markers lie on its lines. A trend line passes by most of a scatter's. */
function isStrewn(plot: Plot): boolean {
  const { fine } = plot.sight;
  const markers = spotsIn(plot, 'marker', 0.5);
  const isOnLine = ([x, y]: Point) =>
    [-6, -3, 0, 3, 6].some((dx) =>
      [-6, -3, 0, 3, 6].some((dy) => fine.data[cellAt(fine, [x + dx, y + dy]) + RIDGES.line] > -1.2),
    );
  return (
    markers.length > 7 && !isDotted(markers) && markers.filter(({ at }) => isOnLine(at)).length < 0.5 * markers.length
  );
}

const EVIDENCE: Record<Plot['kind'], (plot: Plot) => number> = {
  bar: (plot) => strength(edgesIn(plot, 'barEnd', 0), 3),
  box: (plot) => {
    const bodies = findBodies(plot);
    // What all start at one level are bars.
    const isLevel = (side: 'low' | 'high') =>
      bodies.length > 2 && bodies.every((body) => Math.abs(body[side] - bodies[0][side]) < 1.5);
    const whiskered = sum(bodies.slice(0, 3), (body) => whiskersOn(plot, body)) / (2 * Math.min(3, bodies.length) || 1);
    return (isLevel('low') || isLevel('high') ? 0.25 : 0.3 + 0.45 * whiskered) * strength(bodies, 2);
  },
  line: (plot) => 1.4 * lineStrength(plot) * (isStrewn(plot) ? 0.3 : 1),
  scatter: (plot) => {
    const markers = spotsIn(plot, 'marker', 0);
    return isDotted(markers.filter(({ score }) => score > 0.4))
      ? 0
      : Math.min(strength(markers, 5), isStrewn(plot) ? 1 : 1.15 - lineStrength(plot));
  },
  forest: (plot) => 0.6 * strength(spotsIn(plot, 'marker', 0), 3),
};
/** Of the marks beside the logarithm of the area's vote. */
const WEIGHT = 7;
/** Over the next likeliest kind. */
const LEAST_LEAD = 0.7;

export function withKind(plot: Plot): Plot {
  const options = AREAS.flatMap((area, i) =>
    area && plot.votes[i] > 0.01 ? { own: { ...plot, ...area }, vote: plot.votes[i] } : [],
  );
  if (options.length < 2) return plot;
  const [best, next] = options
    .map(({ own, vote }) => ({ own, score: Math.log(vote) + WEIGHT * EVIDENCE[own.kind](own) }))
    .sort((a, b) => b.score - a.score);
  return { ...best.own, isUnclear: best.score - next.score < LEAST_LEAD };
}
