/** Finds the small picture, laid over a larger one, that a letter labels. */
import {
  area,
  centre,
  containsPoint,
  grow,
  height,
  intersection,
  shareInside,
  width,
  type Box,
} from '../../../core/geometry.ts';
import type { Axis, InkMap } from '../ink/ink-map.ts';
import type { Scene } from '../ink/scene.ts';

/** In the ink map's pixels. */
const SMALLEST_SIDE = 40;
const BORDER_SAMPLE = 12;
/** The most of its host's width or height that an inset spans. */
const MOST_SPAN = 0.7;
/** The share of each side that must be a seam. */
const LEAST_SEAM = 0.6;
const COVERED = 0.9;
const SOLID_INK = 0.5;
const BORDERS_TRIED = 4;

export function insetAround({ map, figure, pictures, pieces }: Scene, host: Box, letter: Box): Box | undefined {
  const isFrame = (box: Box) => shareInside(figure, box) > COVERED && map.density('ink', 0, box) < SOLID_INK;
  const middle = centre(letter);
  const isUnderLetter = (box: Box) => containsPoint(box, middle);
  const artwork = pieces().flatMap(({ box }) => (isUnderLetter(box) && !isFrame(box) ? [box] : []));
  if (artwork.length === 0) return undefined;
  const fits = (box: Box) =>
    Math.min(width(box), height(box)) >= SMALLEST_SIDE &&
    Math.max(width(box) / width(host), height(box) / height(host)) <= MOST_SPAN &&
    isUnderLetter(box) &&
    shareInside(box, host) > COVERED &&
    artwork.some((under) => area(under) > 2 * area(box) && shareInside(box, under) > COVERED);
  const [known] = [...pictures, ...artwork].filter(fits).sort((a, b) => area(b) - area(a));
  return known ? (intersection(known, host).map(Math.round) as Box) : betweenSeams(map, host, letter, fits);
}

/** The rectangle whose weakest side is the clearest seam. A side may also be the host's own. */
function betweenSeams(map: InkMap, host: Box, letter: Box, fits: (box: Box) => boolean): Box | undefined {
  const seamAt = (side: number, at: number, along: Box) => {
    const axis = (side % 2) as Axis;
    return at === host[side] ? 1 : map.count('seam', axis, at, along) / (along[3 - axis] - along[1 - axis]);
  };
  const [x, y] = centre(letter).map(Math.round);
  const near = intersection(grow([x, y, x, y], BORDER_SAMPLE), host);
  const far = intersection(grow(near, SMALLEST_SIDE), host);
  const [lefts, tops, rights, bottoms] = host.map((edge, side) => {
    const lines: number[] = [];
    const step = side < 2 ? -1 : 1;
    for (let at = Math.round(letter[side]); step * at < step * edge; at += step) {
      if (seamAt(side, at, near) >= LEAST_SEAM / 2) lines.push(at);
    }
    const clearest = lines.map((at) => ({ at, seam: seamAt(side, at, far) })).sort((a, b) => b.seam - a.seam);
    return [edge, ...clearest.slice(0, BORDERS_TRIED).map(({ at }) => at)];
  });
  let best: { box?: Box; clearness: number } = { clearness: LEAST_SEAM };
  for (const left of lefts) {
    for (const right of rights) {
      // The top and bottom can be judged alone, which spares trying most rectangles.
      const isClear = (side: number) => (at: number) => seamAt(side, at, [left, 0, right, 0]) >= LEAST_SEAM;
      const clearBottoms = bottoms.filter(isClear(3));
      for (const top of tops.filter(isClear(1))) {
        for (const bottom of clearBottoms) {
          const box: Box = [left, top, right, bottom];
          const clearness = Math.min(
            seamAt(0, left, box),
            seamAt(1, top, box),
            seamAt(2, right, box),
            seamAt(3, bottom, box),
          );
          if (clearness > best.clearness && fits(box)) best = { box, clearness };
        }
      }
    }
  }
  return best.box;
}
