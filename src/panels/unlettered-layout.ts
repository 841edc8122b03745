/** Without letters, a figure is cut only between pictures or charts that are clearly separate and alike in size. */
import { area, grow, height, width, type Box } from '../core/geometry';
import { cutsThrough, partsOf, type Cut } from './cuts';
import { AXES, type InkMap } from './ink-map';

/** A gutter between drawings must be this wide, in the ink map's pixels; between dense pictures any will do, and between solid ones a seam. */
const CLEAR_GUTTER = 6;
const CLEAR_SEAM_SCORE = 0.35;
/** The blocks of an enlarged JPEG make seams too, but close together. */
const RIVAL_SEAM = { beyond: 8, within: 50, score: -0.6 };
const DENSE_INK = 0.35;
const SOLID_INK = 0.7;
const SMALLEST_SIDE = 60;
const MOST_SLENDER = 3.6;
const SMALLEST_SHARE_OF_LARGEST = 0.3;
/** A drawing holds together: some stretch this long, each way, has no gutter. Text and legends have none. */
const UNBROKEN_SHARE = 0.5;
/** Edges per pixel. A bar of a chart has none inside. */
const LEAST_DETAIL = 0.002;

export function unletteredLayout(map: InkMap, figure: Box, pictures: Box[]): Box[] {
  const panels = divide(map, figure, pictures);
  const areas = panels.map(area);
  const alike = Math.min(...areas) >= SMALLEST_SHARE_OF_LARGEST * Math.max(...areas);
  return alike && panels.every((panel) => standsAlone(map, panel)) ? panels : [figure];
}

function divide(map: InkMap, region: Box, pictures: Box[]): Box[] {
  const isStout = (box: Box) => Math.min(width(box), height(box)) >= SMALLEST_SIDE;
  const cuts = cutsThrough(map, region, pictures);
  const isLoneSeam = ({ axis, to, score }: Cut) =>
    score >= CLEAR_SEAM_SCORE &&
    !cuts.some((other) => {
      const apart = Math.abs(other.to - to);
      return (
        other.axis === axis && apart > RIVAL_SEAM.beyond && apart < RIVAL_SEAM.within && other.score > RIVAL_SEAM.score
      );
    });
  const isClear = (cut: Cut, parts: Box[]) => {
    const ink = Math.min(...parts.map((part) => map.density('ink', 0, part)));
    return cut.to > cut.from
      ? cut.to - cut.from >= CLEAR_GUTTER || ink > DENSE_INK
      : ink > SOLID_INK && isLoneSeam(cut);
  };
  const widestFirst = (a: Cut, b: Cut) => b.to - b.from - (a.to - a.from) || b.score - a.score;
  for (const cut of cuts.filter(({ score }) => score > 0).sort(widestFirst)) {
    const parts = partsOf(map, region, cut);
    if (!parts.every(isStout) || !isClear(cut, parts)) continue;
    const panels = parts.flatMap((part) => divide(map, part, pictures));
    return panels.every((panel) => standsAlone(map, panel)) ? panels : [region];
  }
  return [region];
}

function standsAlone(map: InkMap, box: Box): boolean {
  const inner = grow(box, -Math.round(width(box) / 10), -Math.round(height(box) / 10));
  return (
    Math.max(width(box) / height(box), height(box) / width(box)) <= MOST_SLENDER &&
    map.density('crossing', 0, inner) + map.density('seam', 0, inner) >= LEAST_DETAIL &&
    AXES.every((axis) => {
      let [run, longest] = [0, 0];
      for (let at = box[axis]; at < box[axis + 2]; at++) {
        run = map.count('ink', axis, at, box) > 0 ? run + 1 : 0;
        longest = Math.max(longest, run);
      }
      return longest >= UNBROKEN_SHARE * (box[axis + 2] - box[axis]);
    })
  );
}
