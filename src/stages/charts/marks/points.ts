/** The markers of scatter and dot plots. */
import { grow } from '../../../core/geometry.ts';
import { along, edgesIn, type Found, OVERHANG, type Plot, spotsIn } from '../plot.ts';
import { Ink } from '../seeing/ink.ts';
import { apart, type Spot } from '../seeing/spots.ts';
import { inkStyle, markerAt, meanStyle, type Style } from '../seeing/style.ts';
import type { Text } from '../seeing/texts.ts';
import { byStyle } from './groups.ts';
import { isInKey, type KeyEntry } from './key.ts';
import { labelledPoints } from './point-labels.ts';
import type { Styled } from './slots.ts';
import { stampedMarkers } from './stamps.ts';
import { isTangled } from './tangle.ts';
import { addWhiskers } from './whiskers.ts';

const MARKER_SCORE = 0.33;
const MIDDLE_SCORE = 0.4;
/** With more than this, most markers hide others, and those that can be made out would misrepresent them. */
const MOST_MARKERS = 600;
/** Of a marker, in working pixels. */
const USUAL_SIZE = 5;

export interface Marker extends Spot {
  style: Style;
}

export const styled = ({ sight }: Plot, spots: Spot[]): Marker[] =>
  spots.map((spot) => ({ ...spot, style: inkStyle(sight, spot.at, 3) }));

export function findMarkers(plot: Plot, key: readonly KeyEntry[]): Marker[] {
  const spots = spotsIn(plot, 'marker', MARKER_SCORE).filter(({ at }) => !isInKey(key, at));
  // A chart's markers are drawn alike, so the network sees them about equally well.
  const usual = spots.at(Math.floor(Math.min(spots.length / 4, 10)))?.score ?? 0;
  return styled(
    plot,
    apart(
      spots.filter(({ score }) => score > 0.58 * usual),
      [2.5, 2.5],
    ),
  );
}

export const asMark = ({ at, style }: Marker): Styled => ({ mark: { at }, style });

export function findPoints(plot: Plot, key: readonly KeyEntry[], isByCategory: boolean, taken: Text[]): Found[] {
  const seen = findMarkers(plot, key);
  const ink = new Ink(plot.sight, grow(plot.box, OVERHANG), true);
  const stamped = stampedMarkers(plot, ink, seen, key);
  // Overlaps spoil a marker's shape, so it only decides among the series that a key lists.
  const markers =
    stamped?.markers ??
    seen.map((one) => (key.length > 1 ? { ...one, style: markerAt(plot.sight, one.at).style } : one));
  const items = markers.sort((a, b) => along(plot, a.at) - along(plot, b.at)).map(asMark);
  // The line across a swarm of dots is its mean or median, and the error bars are its own.
  const centres = isByCategory
    ? styled(plot, apart(edgesIn(plot, 'middle', MIDDLE_SCORE), [8, Infinity])).map(asMark)
    : [];
  centres.sort((a, b) => along(plot, a.mark.at) - along(plot, b.mark.at));
  addWhiskers(plot, centres.length ? centres : items);
  const doubt =
    items.length > MOST_MARKERS || isTangled(plot, ink, markers, stamped?.size ?? USUAL_SIZE)
      ? 'The points are too crowded to tell apart.'
      : undefined;
  const groups = isByCategory && key.length < 2 ? [items] : byStyle(items, key);
  // Where colours sort the points into groups, those are the series.
  const isGrouped = groups.filter(({ length }) => length > 1).length > 1 && groups.length < 0.6 * items.length;
  const labelled = !isByCategory && key.length < 2 && !isGrouped && labelledPoints(plot, items, taken);
  if (labelled) return labelled;
  const collect = (members: Styled[]) => ({ style: meanStyle(members), marks: members.map(({ mark }) => mark) });
  return [
    ...groups.filter(({ length }) => length).map((members) => ({ ...collect(members), doubt })),
    ...(centres.length ? [{ ...collect(centres), name: 'Centre line' }] : []),
  ];
}
