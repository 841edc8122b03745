import { area, type Box } from '../../../core/geometry.ts';
import { withEdge } from './cuts.ts';
import type { Axis, InkMap } from './ink-map.ts';

/** A strip of a neighbour, at most this share of a panel deep, is shaved off if the box then loses `SLIVER_GAIN` more. */
const SLIVER = 0.07;
const SLIVER_GAIN = 0.12;

/** A cut a little off the border between abutting pictures leaves a strip that holds the box open. */
export function withoutSlivers(map: InkMap, panel: Box): Box {
  let box = panel;
  for (let side = 0; side < 4; side++) {
    const axis = (side % 2) as Axis;
    const outside = side < 2 ? box[side] - 1 : box[side];
    if (outside < 0 || outside >= map.bounds[axis + 2] || map.count('ink', axis, outside, box) === 0) continue;
    for (let depth = 1; depth < SLIVER * (box[axis + 2] - box[axis]); depth++) {
      const shaved = withEdge(box, side, box[side] + (side < 2 ? depth : -depth));
      const tight = map.trim(shaved);
      if (area(tight) > (1 - SLIVER_GAIN) * area(shaved)) continue;
      box = tight;
      break;
    }
  }
  return box;
}
