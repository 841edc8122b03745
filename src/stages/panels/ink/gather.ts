/** Gives titles, ticks and keys to the artwork that they stand by. */
import { area, gapBetween, sharedArea, union, type Box } from '../../../core/geometry.ts';

/** A piece that would carry a panel over this share of another is one that they share, and is left out. */
const INTRUSION = 0.04;
/** In the ink map's pixels: the gaps across which panels take pieces, round by round. */
const REACHES = [3, 6, 9, 13, 18, 25, 35, 50, 80, Infinity];

export interface Loose {
  box: Box;
  /** The only core that may take it, if that is known. */
  home?: number;
}

/** Grows each core over the loose pieces, the nearest first, so that a title follows the ticks beside it. */
export function gather(cores: Box[], loose: Loose[]): Box[] {
  const boxes = [...cores];
  const intrudes = (grown: Box, i: number) =>
    boxes.some(
      (other, j) => j !== i && sharedArea(grown, other) - sharedArea(boxes[i], other) > INTRUSION * area(other),
    );
  let left = loose;
  for (const reach of REACHES) {
    for (let before = Infinity; left.length < before;) {
      before = left.length;
      left = left.filter(({ box, home }) => {
        let [nearest, least] = [-1, reach];
        boxes.forEach((core, i) => {
          const gap = gapBetween(core, box);
          if ((home ?? i) === i && gap < least && !intrudes(union([core, box]), i)) [nearest, least] = [i, gap];
        });
        if (nearest >= 0) boxes[nearest] = union([boxes[nearest], box]);
        return nearest < 0;
      });
    }
  }
  return boxes;
}
