/** Tells which of two value axes each series is read against. */
import { sum } from '../../../core/collections.ts';
import { CHANNELS, type Colour, leastChannel } from '../../../core/colours.ts';
import { distance } from '../../../core/geometry.ts';
import type { DrawnSeries } from '../../../record/chart.ts';
import type { ReadAxis } from '../axes/read-axes.ts';
import { colourAt, type Sight } from '../seeing/sight.ts';

/** How far from grey a colour must be to have a hue, and how near two hues to be the same. */
const [COLOURFUL, SAME_HUE] = [25, 0.3];

/** By the words that its name shares with an axis's title, or else by the colour of the axis's text. */
export function withAxis(series: DrawnSeries, axes: [ReadAxis, ReadAxis], sight: Sight): DrawnSeries {
  const wordsOf = (text: string | null) => new Set(text?.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu));
  const shared = axes.map(({ axis }) => wordsOf(axis.title).intersection(wordsOf(series.name)).size);
  const hue = hueOf(series.marks.flatMap(({ at: [x, y] }) => [0, 2].map((drop) => colourAt(sight, x, y + drop))));
  const hues = axes.map((axis) => hueOf(inkOf(axis, sight)));
  const isAlike = hues.map((other) => (hue && other ? distance(hue, other) < SAME_HUE : hue === other));
  const side = Math.sign(shared[1] - shared[0]) || Number(isAlike[1]) - Number(isAlike[0]);
  if (side) return side > 0 ? { ...series, axis: 'y2' } : series;
  return { ...series, doubt: 'There are two value axes, and nothing shows which one a series belongs to.' };
}

function inkOf({ texts }: ReadAxis, sight: Sight): Colour[] {
  const colours = texts.flatMap(({ box: [x0, y0, x1, y1] }) =>
    Array.from({ length: 64 }, (_, i) => colourAt(sight, x0 + ((i % 8) / 8) * (x1 - x0), y0 + (i / 64) * (y1 - y0))),
  );
  return colours.filter((colour) => leastChannel(colour) < 160);
}

/** A point on the unit circle, or null for grey. */
function hueOf(colours: Colour[]): [number, number] | null {
  const [red, green, blue] = CHANNELS.map((channel) => sum(colours, channel) / colours.length);
  const [a, b] = [red - (green + blue) / 2, ((green - blue) * Math.sqrt(3)) / 2];
  const chroma = Math.hypot(a, b);
  return chroma > COLOURFUL ? [a / chroma, b / chroma] : null;
}
