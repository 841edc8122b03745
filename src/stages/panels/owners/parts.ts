/** The parts of a figure that change hands whole: a picture or a chart with what lies inside it, or a run of small marks. */
import { least } from '../../../core/collections.ts';
import { area, gapBetween, grow, intersection, shareInside, union, type Box } from '../../../core/geometry.ts';
import type { Scene } from '../ink/scene.ts';

/** A piece with less than this share in any region, or that fills this share of a second one, is cut at their borders. */
const MAJORITY = 0.6;
const FILLS = 0.4;
/** In the ink map's pixels. */
const GLYPH_GAP = 3;
const LINE_HEIGHT = 14;

export interface Claimant {
  /** As the cuts left it. */
  region: Box;
  /** Where its letter was read. */
  mark?: Box;
}

export interface Part {
  box: Box;
  /** The panel that it now belongs to, or -1. */
  owner: number;
}

/** At first a part belongs to the region that holds most of it. The panels' letters are no parts. */
export function partsOf({ map, pieces }: Scene, claimants: Claimant[]): Part[] {
  const regions = claimants.map(({ region }) => region);
  const rooms = claimants.flatMap(({ mark }) => (mark ? [grow(mark, 2)] : []));
  const fragments = pieces().flatMap(({ box }): Part[] => {
    if (rooms.some((room) => shareInside(box, room) === 1) || isAlongRim(box, map.bounds)) return [];
    const shares = regions.map((region) => shareInside(box, region));
    const side = least(shares.keys(), (i) => -shares[i])!;
    if (shares[side] === 0) return [{ box, owner: -1 }];
    const isShared = shares[side] < MAJORITY || regions.some((it, i) => i !== side && shareInside(it, box) > FILLS);
    if (!isShared || isThin(box)) return [{ box, owner: side }];
    return regions.flatMap((region, owner) => {
      const within = intersection(box, region);
      return shares[owner] ? [{ box: map.trim(within), owner }] : [];
    });
  });

  const parts: Part[] = [];
  for (const { box, owner } of fragments.sort((a, b) => area(b.box) - area(a.box))) {
    const takes = (part: Part) =>
      part.owner === owner &&
      gapBetween(part.box, box) <= GLYPH_GAP &&
      (shareInside(box, part.box) === 1 || isThin(union([part.box, box])));
    const host = parts.find(takes);
    if (host) host.box = union([host.box, box]);
    else parts.push({ box, owner });
  }
  return parts;
}

/** What a crop caught of a rule or a neighbour beyond the figure. */
const isAlongRim = (box: Box, bounds: Box): boolean =>
  [0, 1].some((axis) => box[axis + 2] <= bounds[axis] + 1 || box[axis] >= bounds[axis + 2] - 1);

const isThin = (box: Box): boolean => Math.min(box[2] - box[0], box[3] - box[1]) <= LINE_HEIGHT;
