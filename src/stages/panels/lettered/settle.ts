/** Straight cuts only say roughly where panels are. Here each piece of ink goes to the panel that it belongs to. */
import {
  area,
  centre,
  containsPoint,
  gapBetween,
  intersection,
  shareInside,
  union,
  type Box,
} from '../../../core/geometry.ts';
import { withEdge } from '../ink/cuts.ts';
import { AXES, type Axis, type InkMap } from '../ink/ink-map.ts';
import type { LetteredPanel } from './layout-score.ts';
import type { Scene } from '../ink/scene.ts';

/** A piece this large, as a share of its panel, is the panel's artwork. Smaller ones are its titles, ticks and keys. */
const ARTWORK = 0.04;
/** A piece that overhangs a cut belongs to the side that holds this much of it, unless it fills the other side too. */
const MAJORITY = 0.6;
const FILLS = 0.4;
/** A small piece crosses a cut only to artwork this many times nearer. */
const LOYALTY = 2.5;
/** A piece that would carry a panel over this share of another is one that they share, and is left out. */
const INTRUSION = 0.04;
/** In the ink map's pixels: the gaps across which panels take pieces, round by round. */
const REACHES = [3, 6, 9, 13, 18, 25, 35, 50, 80, Infinity];
/** A letter within this share of its panel from the top and the left is in the corner. */
const CORNER = 0.2;
/** A strip of a neighbour, at most this share of a panel deep, is shaved off if the box then loses `SLIVER_GAIN` more. */
const SLIVER = 0.07;
const SLIVER_GAIN = 0.12;

export function settle(scene: Scene, panels: LetteredPanel[]): LetteredPanel[] {
  const apart = panels.filter(({ isInset }) => !isInset);
  const boxes = settleApart(scene, apart);
  return panels.map((panel) => (panel.isInset ? panel : { ...panel, box: boxes[apart.indexOf(panel)] }));
}

function settleApart({ map, pieces }: Scene, panels: LetteredPanel[]): Box[] {
  const regions = panels.map(({ box }) => withoutSlivers(map, box));
  const cores = panels.map(({ mark }, i): Box[] => (mark ? [intersection(mark, regions[i])] : []));
  const loose: Loose[] = [];
  const ownerOf = ownerByLetter(panels);
  for (const { box } of pieces()) {
    const shares = regions.map((region) => shareInside(box, region));
    const most = Math.max(...shares);
    const side = shares.indexOf(most);
    const isShared = most < MAJORITY || regions.some((region, i) => i !== side && shareInside(region, box) > FILLS);
    if (area(box) < ARTWORK * area(regions[side])) {
      if (most === 0) loose.push({ box });
      else if (most > MAJORITY) loose.push({ box, home: ownerOf(box, side) === side ? side : undefined });
    } else if (!isShared) cores[ownerOf(box, side)].push(box);
    else regions.forEach((region, i) => shares[i] && cores[i].push(map.trim(intersection(box, region))));
  }
  // A panel of text or of dots has no artwork to gather round.
  const hasArtwork = (core: Box, i: number) => area(core) > 3 * ARTWORK * area(regions[i]);
  return gather(
    cores.map(union).map((core, i) => (hasArtwork(core, i) ? core : regions[i])),
    loose,
  );
}

/**
 * Where letters stand at the top left, what lies wholly to the left of a panel's letter or above it is the end of a
 * neighbour that reaches round the corner. Gives that neighbour, or else the `side` of the cuts on which the piece lies.
 */
function ownerByLetter(panels: LetteredPanel[]): (piece: Box, side: number) => number {
  const isInCorner = ({ box, mark }: LetteredPanel) =>
    mark && AXES.every((axis) => mark[axis] - box[axis] < CORNER * (box[axis + 2] - box[axis]));
  const areTopLeft = 2 * panels.filter(isInCorner).length > panels.length;
  return (piece, side) => {
    const { mark } = panels[side];
    if (!areTopLeft || !mark || isInCorner(panels[side]) || (piece[2] > mark[0] && piece[3] > mark[1])) return side;
    const gaps = panels.map((other, i) =>
      i !== side && other.mark && containsPoint([other.mark[0], other.mark[1], Infinity, Infinity], centre(piece))
        ? gapBetween(other.box, piece)
        : Infinity,
    );
    const least = Math.min(...gaps);
    return least < Infinity ? gaps.indexOf(least) : side;
  };
}

export interface Loose {
  box: Box;
  /** The core on whose side of the cuts it lies, if there are cuts. */
  home?: number;
}

/** Grows each core over the loose pieces, the nearest first, so that a title follows the ticks beside it. */
export function gather(cores: Box[], loose: Loose[]): Box[] {
  const boxes = [...cores];
  const overlap = (a: Box, b: Box) => area(intersection(a, b));
  const intrudes = (grown: Box, i: number) =>
    boxes.some((other, j) => j !== i && overlap(grown, other) - overlap(boxes[i], other) > INTRUSION * area(other));
  let left = loose;
  for (const reach of REACHES) {
    for (let before = Infinity; left.length < before;) {
      before = left.length;
      left = left.filter(({ box, home }) => {
        let [nearest, least] = [-1, reach];
        boxes.forEach((core, i) => {
          const gap = gapBetween(core, box);
          const cost = home === undefined || home === i ? gap : LOYALTY * (gap + 2);
          if (cost < least && !intrudes(union([core, box]), i)) [nearest, least] = [i, cost];
        });
        if (nearest >= 0) boxes[nearest] = union([boxes[nearest], box]);
        return nearest < 0;
      });
    }
  }
  return boxes;
}

/** A cut a little off the border between abutting pictures leaves a strip that holds the box open. */
function withoutSlivers(map: InkMap, panel: Box): Box {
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
