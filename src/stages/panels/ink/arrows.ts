/** An arrow from one drawing to another makes them the steps of one diagram or reaction. */
import { centre, height, width, type Box } from '../../../core/geometry.ts';
import type { Axis, InkMap } from './ink-map.ts';

/** In the ink map's pixels. */
const SHORTEST = 12;
const THINNEST_HEAD = 3;
const CLOSE = 2;
/** Length over thickness. */
const STOUTEST = 1.4;
const UNBROKEN = 0.7;
/** How many times thicker than its shaft a head is, and within what share of the length from the tip it is thickest. */
const HEAD_OVER_SHAFT = 1.7;
const HEAD_WITHIN = 0.55;

const axisOf = (box: Box): Axis => (width(box) > height(box) ? 0 : 1);

/** Whether the piece in `box` is a level or upright arrow: an even shaft, then a head that tapers to a tip. */
export function isArrow(map: InkMap, box: Box): boolean {
  const axis = axisOf(box);
  const [length, thickness] = [box[axis + 2] - box[axis], box[3 - axis] - box[1 - axis]];
  if (length < Math.max(SHORTEST, STOUTEST * thickness)) return false;
  // Unlike a glyph, it is inked all along its middle.
  const middle = Math.floor(centre(box)[1 - axis]);
  if (map.count('ink', axis === 0 ? 1 : 0, middle, box) < UNBROKEN * length) return false;
  const { ink } = map.profile(axis, box);
  const head = Math.max(...ink);
  if (head < THINNEST_HEAD || head < UNBROKEN * thickness) return false;
  return [ink, [...ink].reverse()].some((fromTip) => {
    const barb = fromTip.indexOf(head);
    const shaft = fromTip.slice(Math.ceil(0.65 * ink.length), -1);
    const thickest = Math.max(...shaft);
    const tapers = barb >= 2 && barb < HEAD_WITHIN * ink.length && fromTip[0] <= (head + 1) / 2;
    return tapers && head >= HEAD_OVER_SHAFT * thickest && thickest - Math.min(...shaft) <= 1;
  });
}

/** Such an arrow marks something in a picture. */
export function pointsWithin(arrow: Box, bodies: Box[]): boolean {
  const axis = axisOf(arrow);
  return inLineWith(arrow, bodies).some(
    (body) => body[axis] < arrow[axis] - CLOSE && arrow[axis + 2] + CLOSE < body[axis + 2],
  );
}

export function leadsBetween(arrow: Box, bodies: Box[]): boolean {
  const axis = axisOf(arrow);
  return new Set(inLineWith(arrow, bodies).map((body) => centre(body)[axis] < centre(arrow)[axis])).size === 2;
}

function inLineWith(arrow: Box, bodies: Box[]): Box[] {
  const across = 1 - axisOf(arrow);
  const middle = centre(arrow)[across];
  return bodies.filter((body) => body[across] < middle && middle < body[across + 2]);
}
