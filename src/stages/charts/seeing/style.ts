/** How a mark looks: what the network makes of it, and its measured colour. Marks of one series lie close together. */
import { least, sum } from '../../../core/collections.ts';
import { blueOf, CHANNELS, type Colour, greenOf, redOf, WHITE } from '../../../core/colours.ts';
import { area, centre, containsPoint, distance, grow, height, type Point, width } from '../../../core/geometry.ts';
import { quantile } from '../../../core/statistics.ts';
import { STYLE_SIZE, STYLE_START } from './channels.ts';
import { type Blot, Ink } from './ink.ts';
import { cellAt, colourAt, type Sight } from './sight.ts';

/** The squared distance between styles at which one series is as likely as two. */
export const SAME_STYLE = 4;
/** What a step of hue, and the step from black to white, count for beside the network's view. */
const [HUE, FILL_RANGE, INK_RANGE] = [7, 5, 1.5];

const [MARKER_RANGE, HOLLOW, FILL, CORNERS] = [3.5, 2.8, 3, 5];

export type Style = number[];

/** Of a filled area. */
export function fillStyle(sight: Sight, at: Point): Style {
  const colours = around(sight, at, 1);
  const mean = CHANNELS.map((channel) => sum(colours, channel) / colours.length);
  return [...learned(sight, at).map((value) => 0.6 * value), ...mean.map((level) => (level / 255) * FILL_RANGE)];
}

/** Of a stroke or a marker, which is paler the thinner it is, but keeps its hue. */
export const inkStyle = (sight: Sight, at: Point, reach = 2): Style =>
  learned(sight, at).concat(hueOf(around(sight, at, reach)));

/** The measured part of an ink style. */
export const colourOf = (style: Style): Style => style.slice(-3);

/** Two numbers for the hue of the ink among some colours, and one for its depth. */
function hueOf(colours: Colour[]): number[] {
  const ink = [0, 0, 0];
  let deepest = 0;
  for (const colour of colours) {
    if (colour === WHITE) continue;
    const squaredDepth = redOf(~colour) ** 2 + greenOf(~colour) ** 2 + blueOf(~colour) ** 2;
    deepest = Math.max(deepest, squaredDepth);
    ink[0] += squaredDepth * redOf(~colour);
    ink[1] += squaredDepth * greenOf(~colour);
    ink[2] += squaredDepth * blueOf(~colour);
  }
  const length = Math.hypot(...ink) || 1;
  const [red, green, blue] = ink.map((level) => level / length);
  return [
    (HUE * (red - green)) / Math.SQRT2,
    (HUE * (red + green - 2 * blue)) / Math.sqrt(6),
    (INK_RANGE * Math.sqrt(deepest)) / 441,
  ];
}

/** Of a marker that stands alone, whatever its size: its colour, whether it is hollow, and how far it reaches into each corner. */
export function blotStyle(ink: Ink, blot: Blot): Style {
  const { cells, box } = ink.coreOf(blot);
  const [middle, halves] = [centre(box), [width(box) / 2, height(box) / 2]];
  const depths = cells.map((cell) => ink.depths[cell]);
  const deep = quantile(depths, 0.75);
  const corners = [-1, 1].flatMap((dx) =>
    [-1, 1].map((dy) =>
      cells.reduce((most, cell) => {
        const at = ink.pointOf(cell);
        return Math.max(
          most,
          (dx * (at[0] - middle[0]) + dy * (at[1] - middle[1]) + ink.cellSize / 2) / (halves[0] + halves[1]),
        );
      }, 0),
    ),
  );
  // Markers of all colours may have one colour of outline.
  const inner = cells.filter((cell) => distance(ink.pointOf(cell), middle) < 0.3 * (halves[0] + halves[1]));
  // The shape of a few pixels says little.
  const clarity = Math.max(0, Math.min(1, ((halves[0] + halves[1]) / ink.cellSize - 3) / 6));
  const fill = sum(depths, (depth) => Math.min(1, depth / deep)) / (area(box) / ink.cellSize ** 2);
  return [
    ...hueOf((inner.length > 3 ? inner : cells).map((cell) => ink.colours[cell])).slice(0, 2),
    (MARKER_RANGE * deep) / 255,
    HOLLOW * Math.min(1, ink.depths[ink.cellAt(middle)] / deep),
    FILL * clarity * (fill - 0.7),
    ...corners.map((reach) => CORNERS * clarity * (reach - 0.7)),
  ];
}

/** Of the marker at a place. */
export function markerAt(sight: Sight, at: Point, reach = 10): { style: Style; size: number } {
  const ink = new Ink(sight, grow([...at, ...at], 2 * reach, reach));
  const near = ink.blots().filter(({ box }) => containsPoint(grow(box, 2), at) && height(box) < 2 * reach - 2);
  const cell = ink.cellAt(at);
  const blot = least(near, ({ cells }) => -cells.length) ?? { cells: [cell], box: ink.boxOf([cell]) };
  const { box } = ink.coreOf(blot);
  return { style: blotStyle(ink, blot).map((value) => value || 0), size: (width(box) + height(box)) / 2 };
}

function learned({ fine }: Sight, at: Point): number[] {
  const start = cellAt(fine, at) + STYLE_START;
  const style: Style = [];
  for (let i = start; i < start + STYLE_SIZE; i++) style.push(0.8 * fine.data[i]);
  return style;
}

function around(sight: Sight, [x, y]: Point, reach: number): Colour[] {
  const colours: Colour[] = [];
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
