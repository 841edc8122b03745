/** Finds the level bars drawn on a photograph: even in colour, crisp all round, and free at both ends. */
import { leastChannel, mostChannel } from '../../../core/colours.ts';
import { area, height, intersection, overlapX, overlapY, width, type Box } from '../../../core/geometry.ts';
import { coloursOf, type Grey, type Pixels } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';

interface Bar {
  box: Box;
  /** How far it stands out from its ground, in tones. */
  contrast: number;
}

/** Half a pixel of doubt at each end of a shorter bar would be near a tenth of its length. */
const SHORTEST = 12;
const STUBBIEST = 2.4;
/** Anything shorter in a vivid colour is more often a stain, or part of a drawn ring. */
const SHORTEST_VIVID = 36;
/** A hairline is drawn paler than its ink, and a bar on a pale ground parts from it only at a high level. */
const LEVELS = [215, 165, 110];
const LEAST_CONTRAST = 75;
/** Along a drawn bar the ink varies by less than this share of its contrast. */
const MOST_RIPPLE = 0.13;
const LEAST_EVEN = 0.85;
const LEAST_CLEAR = 0.75;

/** Each runs from end to end along x, to a fraction of a pixel. */
export function barsIn(pixels: Pixels, region: Box): Box[] {
  const [x0, y0, x1, y1] = intersection(region.map(Math.round) as Box, [0, 0, pixels.width, pixels.height]);
  if (x1 <= x0 || y1 <= y0) return [];
  const { white, black, vivid } = inksIn(pixels, [x0, y0, x1, y1]);
  const found = [white, black, vivid].flatMap((plane) =>
    LEVELS.flatMap((level) => blocksAbove(plane, level))
      .filter((block) => plane !== vivid || width(block) >= SHORTEST_VIVID)
      .flatMap((block) => measured(plane, block) ?? []),
  );
  // One bar is found at several levels, and a hollow one once for each of its sides.
  const isSame = (a: Box, b: Box) =>
    overlapX(a, b) > 0.5 * Math.min(width(a), width(b)) && overlapY(a, b) > -0.12 * width(a);
  return found
    .sort((a, b) => width(b.box) * b.contrast ** 0.1 - width(a.box) * a.contrast ** 0.1)
    .filter(({ box }, i, all) => all.slice(0, i).every((better) => !isSame(better.box, box)))
    .map(({ box }): Box => [box[0] + x0, box[1] + y0, box[2] + x0, box[3] + y0]);
}

/** How much each pixel has of each colour that a bar may be. */
function inksIn(pixels: Pixels, box: Box): Record<'white' | 'black' | 'vivid', Grey> {
  const [white, black, vivid] = [0, 1, 2].map(() => new Uint8Array(area(box)));
  const colours = coloursOf(pixels);
  const columns = width(box);
  const addRow = (from: number, to: number) => {
    for (let x = 0; x < columns; x++) {
      const least = leastChannel(colours[from + x]);
      const most = mostChannel(colours[from + x]);
      white[to + x] = least;
      black[to + x] = 255 - most;
      vivid[to + x] = most - least;
    }
  };
  for (let y = box[1]; y < box[3]; y++) addRow(y * pixels.width + box[0], (y - box[1]) * columns);
  const plane = (data: Grey['data']): Grey => ({ width: columns, height: height(box), data });
  return { white: plane(white), black: plane(black), vivid: plane(vivid) };
}

/** Stacks of runs of ink that start and end together. */
function blocksAbove({ width: columns, height: rows, data }: Grey, level: number): Box[] {
  const blocks: Box[] = [];
  let open: Box[] = [];
  for (let y = 0; y < rows; y++) {
    const continued: Box[] = [];
    // Any run that is long enough covers one of these columns.
    for (let x = SHORTEST - 1, row = y * columns; x < columns; x += SHORTEST) {
      if (data[row + x] < level) continue;
      let start = x;
      while (start > 0 && data[row + start - 1] >= level) start--;
      while (x < columns && data[row + x] >= level) x++;
      if (x - start < SHORTEST || start === 0 || x === columns) continue;
      let block = blockOver(open, start, x);
      if (!block) blocks.push((block = [start, y, x, y]));
      block[0] = Math.min(block[0], start);
      block[2] = Math.max(block[2], x);
      block[3] = y + 1;
      continued.push(block);
    }
    open = continued;
  }
  return blocks.filter((block) => width(block) >= STUBBIEST * height(block));
}

function blockOver(blocks: Box[], start: number, end: number): Box | undefined {
  const slack = 2 + 0.03 * (end - start);
  return blocks.find((above) => Math.abs(above[0] - start) <= slack && Math.abs(above[2] - end) <= slack);
}

function measured(plane: Grey, block: Box): Bar | null {
  const { width: columns, height: rows, data } = plane;
  const [left, top, right, bottom] = block;
  if (top < 2 || bottom >= rows) return null;
  const middle = (top + bottom) >> 1;
  const beyond = Math.min(data[(top - 2) * columns + left + 2], data[(top - 2) * columns + right - 3]);
  if (data[middle * columns + left + 2] - beyond < LEAST_CONTRAST / 2) return null;
  const along = (y: number) => data.subarray(y * columns + left + 2, y * columns + right - 2);
  const [core, above, below] = [middle, top - 2, Math.min(bottom + 1, rows - 1)].map(along);
  const ink = median(core);
  const contrast = ink - Math.max(median(above), median(below));
  if (contrast < LEAST_CONTRAST) return null;
  const shareOf = (line: Uint8Array, holds: (tone: number) => boolean) => line.filter(holds).length / line.length;
  const isClear = (tone: number) => ink - tone > 0.4 * contrast;
  if (shareOf(core, (tone) => Math.abs(tone - ink) <= MOST_RIPPLE * contrast) < LEAST_EVEN) return null;
  // A gap in tissue can pass for a short bar, so that must stand out, and wholly clear.
  const isShort = width(block) < 2 * SHORTEST;
  if (isShort && contrast < 2 * LEAST_CONTRAST) return null;
  const leastClear = isShort ? 0.95 : LEAST_CLEAR;
  if (shareOf(above, isClear) < leastClear || shareOf(below, isClear) < leastClear) return null;

  const [first, last] = [endOf(plane, block, -1, ink, isClear), endOf(plane, block, 1, ink, isClear)];
  if (!first || !last) return null;
  // Ticks stand at both ends or at neither. Longer ones are the sides of a frame, or the stems of a letter.
  const tick = Math.max(first.tick, last.tick);
  const hasTicks = tick > Math.max(2, 0.5 * height(block));
  if (hasTicks && (Math.abs(first.tick - last.tick) > 2 || tick > 0.3 * width(block))) return null;
  const inset = hasTicks ? height(block) / 2 : 0;
  return { box: [first.place + inset, top, last.place - inset, bottom], contrast };
}

/** Where the ink has fallen half way to the ground, which blur does not move, and how far it reaches up and down there. */
function endOf(
  { width: columns, height: rows, data }: Grey,
  block: Box,
  outwards: 1 | -1,
  ink: number,
  isClear: (tone: number) => boolean,
) {
  const [, top, , bottom] = block;
  const at = (x: number, y = (top + bottom) >> 1) => data[y * columns + Math.min(Math.max(x, 0), columns - 1)];
  const edge = outwards > 0 ? block[2] - 1 : block[0];
  const ground = Math.min(...[2, 3, 4].map((step) => at(edge + step * outwards)));
  if (!isClear(ground)) return null;
  // The top of a curve looks like a bar, but runs on beyond its ends.
  if (![top - 1, bottom].every((y) => isClear(at(edge + 3 * outwards, y)) || isClear(at(edge + 2 * outwards, y))))
    return null;
  const half = (ink + ground) / 2;
  let x = edge - 3 * outwards;
  if (at(x) <= half) return null;
  while (at(x + outwards) > half) x += outwards;
  const place = x + 0.5 + (outwards * (at(x) - half)) / (at(x) - at(x + outwards));

  let [up, down] = [0, 0];
  const column = edge - (height(block) > 2 ? outwards : 0);
  while (top - up > 0 && !isClear(at(column, top - up - 1))) up++;
  while (bottom + down < rows && !isClear(at(column, bottom + down))) down++;
  return { place, tick: up + down };
}
