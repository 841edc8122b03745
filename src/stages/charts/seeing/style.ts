/** How a mark looks: what the network makes of it, and its measured colour. Marks of one series lie close together. */
import { sum } from '../../../core/collections.ts';
import type { Point } from '../../../core/geometry.ts';
import { STYLE_SIZE, STYLE_START } from './channels.ts';
import { cellAt, colourAt, type Sight } from './sight.ts';

/** The squared distance between styles at which one series is as likely as two. */
export const SAME_STYLE = 4;
/** What a step of hue, and the step from black to white, count for beside the network's view. */
const [HUE, FILL_RANGE, INK_RANGE] = [7, 5, 1.5];

const [CORNERS, HOLLOW] = [5, 2.5];

export type Style = number[];

/** Of a filled area. */
export function fillStyle(sight: Sight, at: Point): Style {
  const colours = around(sight, at, 1);
  const mean = [0, 1, 2].map((i) => sum(colours, (colour) => colour[i]) / colours.length);
  return [...learned(sight, at).map((value) => 0.6 * value), ...mean.map((level) => (level / 255) * FILL_RANGE)];
}

/** Of a stroke or a marker, which is paler the thinner it is, but keeps its hue. */
export function inkStyle(sight: Sight, at: Point, reach = 2): Style {
  const ink = [0, 0, 0];
  let deepest = 0;
  for (const colour of around(sight, at, reach)) {
    const depth = Math.hypot(255 - colour[0], 255 - colour[1], 255 - colour[2]);
    deepest = Math.max(deepest, depth);
    for (let i = 0; i < 3; i++) ink[i] += depth * depth * (255 - colour[i]);
  }
  const [red, green, blue] = ink.map((level) => level / (Math.hypot(...ink) || 1));
  return [
    ...learned(sight, at),
    (HUE * (red - green)) / Math.SQRT2,
    (HUE * (red + green - 2 * blue)) / Math.sqrt(6),
    (INK_RANGE * deepest) / 441,
  ];
}

/** Of a marker that stands alone: also whether it has three corners or four, and whether it is hollow. */
export function markerStyle(sight: Sight, at: Point): Style {
  const reach = 6;
  const depths = around(sight, at, reach).map((colour) => 255 - Math.min(...colour));
  const [paper, deepest] = [Math.min(...depths), Math.max(...depths)];
  const ink = depths.flatMap((depth, i) => {
    const [x, y] = [(i % (2 * reach + 1)) - reach, Math.floor(i / (2 * reach + 1)) - reach];
    const weight = (depth - paper) / (deepest - paper || 1);
    return weight > 0.25 && Math.hypot(x, y) < reach + 0.5 ? { x, y, weight } : [];
  });
  const mass = sum(ink, ({ weight }) => weight) || 1;
  const [middleX, middleY] = [
    sum(ink, ({ x, weight }) => x * weight) / mass,
    sum(ink, ({ y, weight }) => y * weight) / mass,
  ];
  const moment = (wave: (angle: number) => number) =>
    sum(
      ink,
      ({ x, y, weight }) =>
        weight * Math.hypot(x - middleX, y - middleY) ** 2 * wave(Math.atan2(y - middleY, x - middleX)),
    );
  const whole = moment(() => 1) || 1;
  const corners = [(angle: number) => Math.sin(3 * angle), (angle: number) => Math.cos(4 * angle)].map(
    (wave) => moment(wave) / whole,
  );
  const core = (depths[depths.length >> 1] - paper) / (deepest - paper || 1);
  return [...inkStyle(sight, at, 3), ...corners.map((share) => CORNERS * share), HOLLOW * core];
}

function learned({ fine }: Sight, at: Point): number[] {
  const start = cellAt(fine, at) + STYLE_START;
  return Array.from(fine.data.subarray(start, start + STYLE_SIZE), (value) => 0.8 * value);
}

function around(sight: Sight, [x, y]: Point, reach: number): number[][] {
  const colours: number[][] = [];
  for (let dy = -reach; dy <= reach; dy++)
    for (let dx = -reach; dx <= reach; dx++) colours.push(colourAt(sight, x + dx, y + dy));
  return colours;
}

export function styleGap(a: Style, b: Style): number {
  let total = 0;
  for (let i = 0; i < Math.min(a.length, b.length); i++) total += (a[i] - b[i]) ** 2;
  return total;
}

export const meanStyle = (items: readonly { style: Style }[]): Style =>
  items[0].style.map((_, i) => sum(items, ({ style }) => style[i]) / items.length);
