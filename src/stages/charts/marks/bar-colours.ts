/** What plain fills show of bars that the network has missed: whole bars, and the parts of a stack. */
import { commonest } from '../../../core/collections.ts';
import { median } from '../../../core/statistics.ts';
import { along, placeAt, type Plot, up } from '../plot.ts';
import type { Edge } from '../seeing/edges.ts';
import { colourAt, colourGap } from '../seeing/sight.ts';
import { reachOf } from './outline.ts';

/** Steps of colour: within one fill, and between two. */
const [SAME, OTHER] = [22, 45];

/** Ends for fills that stand on the base, and are as wide as the bars that have one. */
export function missedEnds(plot: Plot, ends: Edge[], base: number): Edge[] {
  const { sight, box, horizontal } = plot;
  const [from, to] = horizontal ? [box[1], box[3]] : [box[0], box[2]];
  const foot = (u: number) => placeAt(plot, u, base + 4);
  const fills: { u: number; width: number }[] = [];
  for (let u = from + 2; u < to; u++) {
    const [start, last] = [u, reachOf(u, 1, 0, (place) => place < to && colourGap(sight, foot(place), foot(u)) < SAME)];
    fills.push({ u: (start + last) / 2, width: last - start + 1 });
    u = last;
  }
  const isFound = (fill: (typeof fills)[number]) =>
    ends.some(({ at }) => Math.abs(along(plot, at) - fill.u) <= fill.width / 2 + 0.5);
  const usual = median(fills.filter(isFound).map(({ width }) => width));
  const head = horizontal ? box[2] : -box[1];
  const papers = fills.flatMap(({ u }) => [0.7, 0.9].map((share) => placeAt(plot, u, base + share * (head - base))));
  const paper = papers.find(
    (at) => String(colourAt(sight, ...at)) === commonest(papers, (one) => String(colourAt(sight, ...one))),
  );
  if (!paper || !(usual >= 3)) return [];
  return fills.flatMap(({ u, width }) => {
    const isPale = Math.min(...colourAt(sight, ...foot(u))) > 235;
    if (
      isPale ||
      isFound({ u, width: 1.7 * Math.max(usual, ends[0].length) }) ||
      Math.abs(width - usual) > 1 + 0.2 * usual ||
      colourGap(sight, foot(u), paper) < SAME
    )
      return [];
    const last = reachOf(base + 4, 1, 2, (v) => colourGap(sight, placeAt(plot, u + 0.2 * width, v), foot(u)) < SAME);
    const at = placeAt(plot, u, last + 0.7);
    return last < head - 5 && last > base + 6 ? { ...ends[0], at } : [];
  });
}

/** The places under a bar's end at which one plain fill gives way to another. */
export function seamsOf(plot: Plot, end: Edge, base: number): Edge[] {
  const u = along(plot, end.at);
  const gap = (a: number, b: number) =>
    colourGap(
      plot.sight,
      placeAt(plot, u + 0.25 * end.length * Number(end.length > 12), a),
      placeAt(plot, u + 0.25 * end.length * Number(end.length > 12), b),
    );
  const seams: Edge[] = [];
  for (let v = base + 5; v < up(plot, end.at) - 5; v++) {
    const isSeam =
      gap(v - 2, v + 2) > OTHER &&
      gap(v - 2, v - 4) < SAME &&
      gap(v + 2, v + 4) < SAME &&
      gap(v - 1, v + 1) >= gap(v, v + 2);
    if (!isSeam) continue;
    seams.push({ ...end, at: placeAt(plot, u, v) });
    v += 4;
  }
  return seams;
}
