/** The kind of a plot: by how the network sees its area, and by the marks that it finds there. */
import { least, sum } from '../../core/collections.ts';
import type { Point } from '../../core/geometry.ts';
import { findBodies } from './marks/boxes.ts';
import { lineStrength } from './marks/trace.ts';
import { edgesIn, type Plot, spotsIn } from './plot.ts';
import { AREAS, RIDGES } from './seeing/channels.ts';
import { cellAt } from './seeing/sight.ts';

/** The mean score of the few strongest, where those that are missing count as nought. */
const strength = (found: { score: number }[], few: number) => sum(found.slice(0, few), ({ score }) => score) / few;

/** A line chart's markers lie on its lines. A trend line passes by most of a scatter's. */
function isStrewn(plot: Plot): boolean {
  const { fine } = plot.sight;
  const markers = spotsIn(plot, 'marker', 0.5);
  const isOnLine = ([x, y]: Point) =>
    [-6, -3, 0, 3, 6].some((dx) =>
      [-6, -3, 0, 3, 6].some((dy) => fine.data[cellAt(fine, [x + dx, y + dy]) + RIDGES.line] > -1.2),
    );
  return markers.length > 7 && markers.filter(({ at }) => isOnLine(at)).length < 0.5 * markers.length;
}

const EVIDENCE: Record<Plot['kind'], (plot: Plot) => number> = {
  bar: (plot) => strength(edgesIn(plot, 'barEnd', 0), 3),
  box: (plot) => {
    const bodies = findBodies(plot);
    // What all start at one level are bars.
    const isLevel = (side: 'low' | 'high') =>
      bodies.length > 2 && bodies.every((body) => Math.abs(body[side] - bodies[0][side]) < 1.5);
    return strength(bodies, 2) / (isLevel('low') || isLevel('high') ? 4 : 1.7);
  },
  line: (plot) => 1.4 * lineStrength(plot) * (isStrewn(plot) ? 0.3 : 1),
  scatter: (plot) => Math.min(strength(spotsIn(plot, 'marker', 0), 5), isStrewn(plot) ? 1 : 1.15 - lineStrength(plot)),
  forest: (plot) => 0.6 * strength(spotsIn(plot, 'marker', 0), 3),
};
/** Of the marks beside the logarithm of the area's vote. */
const WEIGHT = 7;

export function withKind(plot: Plot): Plot {
  const options = AREAS.flatMap((area, i) =>
    area && plot.votes[i] > 0.01 ? { plot: { ...plot, ...area }, vote: plot.votes[i] } : [],
  );
  if (options.length < 2) return plot;
  return least(options, ({ plot: own, vote }) => -Math.log(vote) - WEIGHT * EVIDENCE[own.kind](own))?.plot ?? plot;
}
