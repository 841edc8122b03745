/** The markers of scatter and dot plots. */
import { gapBetween } from '../../../core/geometry.ts';
import { along, edgesIn, type Found, type Plot, spotsIn } from '../plot.ts';
import { apart, type Spot } from '../seeing/spots.ts';
import { inkStyle, markerStyle, meanStyle, type Style } from '../seeing/style.ts';
import { byStyle } from './groups.ts';
import type { KeyEntry } from './key.ts';
import type { Styled } from './slots.ts';
import { addWhiskers } from './whiskers.ts';

const MARKER_SCORE = 0.33;
const MIDDLE_SCORE = 0.4;
/** With more than this, most markers hide others, and those that can be made out would misrepresent them. */
const MOST_MARKERS = 600;

export interface Marker extends Spot {
  style: Style;
}

export const styled = ({ sight }: Plot, spots: Spot[]): Marker[] =>
  spots.map((spot) => ({ ...spot, style: inkStyle(sight, spot.at, 3) }));

export function findMarkers(plot: Plot, key: readonly KeyEntry[]): Marker[] {
  const isSwatch = ({ at }: Spot) => key.some((entry) => gapBetween([...at, ...at], [...entry.at, ...entry.at]) < 4);
  const spots = spotsIn(plot, 'marker', MARKER_SCORE).filter((spot) => !isSwatch(spot));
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

export function findPoints(plot: Plot, key: readonly KeyEntry[], isByCategory: boolean): Found[] {
  const markers = findMarkers(plot, key).sort((a, b) => along(plot, a.at) - along(plot, b.at));
  // Overlaps spoil a marker's shape, so it only decides among the series that a key lists.
  const items = markers.map((one) => asMark(key.length > 1 ? { ...one, style: markerStyle(plot.sight, one.at) } : one));
  // The line across a swarm of dots is its mean or median, and the error bars are its own.
  const centres = isByCategory
    ? styled(plot, apart(edgesIn(plot, 'middle', MIDDLE_SCORE), [8, Infinity])).map(asMark)
    : [];
  centres.sort((a, b) => along(plot, a.mark.at) - along(plot, b.mark.at));
  addWhiskers(plot, centres.length ? centres : items);
  const doubt = items.length > MOST_MARKERS ? 'The points are too crowded to tell apart.' : undefined;
  const groups = isByCategory && key.length < 2 ? [items] : byStyle(items, key);
  const collect = (members: Styled[]) => ({ style: meanStyle(members), marks: members.map(({ mark }) => mark) });
  return [
    ...groups.filter(({ length }) => length).map((members) => ({ ...collect(members), doubt })),
    ...(centres.length ? [{ ...collect(centres), name: 'Centre line' }] : []),
  ];
}
