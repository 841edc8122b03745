/** Without letters, a panel is a picture or chart that stands apart from others of about its size. */
import { sum } from '../../../core/collections.ts';
import {
  area,
  centre,
  collide,
  containsPoint,
  gapBetween,
  grow,
  height,
  intersection,
  shareInside,
  union,
  width,
  type Box,
} from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { isArrow, leadsBetween, pointsWithin } from '../ink/arrows.ts';
import { cutsThrough, partsOf, type Cut } from '../ink/cuts.ts';
import { AXES, type InkMap } from '../ink/ink-map.ts';
import type { Scene } from '../ink/scene.ts';
import { gather } from '../ink/gather.ts';

/** Lengths are in the ink map's pixels. */
const SMALLEST_SIDE = 40;
/** The strokes of one drawing lie this close together. Each is tried, since bonds and axes may not touch. */
const STROKE_GAPS = [1, 3, 8, 16];
/** Two drawings whose boxes overlap by this share of the smaller are one. */
const OVERLAP = 0.15;
const SMALLEST_SHARE = { ofLargest: 0.2, ofUsual: 0.45, ofAbutting: 0.3 };
/** The share of their width or height that two bodies in a row or column have in common. */
const LINED_UP = 0.8;
const MOST_SLENDER = 3.6;
/** Edges per pixel. A bar of a chart has none inside. */
const LEAST_DETAIL = 0.002;
/** A box of a flowchart has more of its area under text. */
const MOST_TEXT = 0.25;
/** The drawings' share of the figure with their text, and their share of all that is drawn. */
const LEAST_COVER = 0.5;
const LEAST_OF_ARTWORK = 0.8;

/** On the scale of `meritOf`. */
const CLEARLY_BETTER = 0.3;
const FAR_APART = 0.65;
const STRAY_ARROW = -0.7;

const SOLID_INK = 0.7;
const CLEAR_SEAM_SCORE = 0.35;
/** The blocks of an enlarged JPEG make seams too, but close together. */
const RIVAL_SEAM = { beyond: 8, within: 50, score: -0.6 };

export interface Parts {
  /** Empty if the figure is one piece. */
  boxes: Box[];
  /** How much they look like panels, from 0 to 4: see `meritOf`. */
  merit: number;
}

export function unletteredLayout(scene: Scene): Parts {
  const { map, figure } = scene;
  const pieces = scene.pieces();
  // Text may be a title that panels share, and must not join them.
  const strokes = pieces.filter(({ isText }) => !isText).map(({ box }) => box);
  let drawings = strokes;
  const groupings = STROKE_GAPS.map((gap, i) => {
    drawings = joinStrokes(map, drawings, gap);
    if (i === 0) drawings = drawings.flatMap((box) => partAtSeams(scene, box));
    return { drawings, bodies: bodiesAmong(drawings) };
  });
  let [bodies, merit] = [[] as Box[], 0];
  groupings.forEach((tried) => {
    if (!couldBePanels(scene, tried.bodies, tried.drawings)) return;
    const areFarApart = groupings.slice(-2).every((wider) => wider.bodies.length === tried.bodies.length);
    const itsMerit = meritOf(figure, tried.bodies, strokes, areFarApart);
    if (itsMerit > merit + CLEARLY_BETTER) [bodies, merit] = [tried.bodies, itsMerit];
  });
  const whole = { boxes: [], merit: 0 };
  if (bodies.length === 0) return whole;
  const arrows = strokes.filter((box) => !pointsWithin(box, bodies) && isArrow(map, box));
  if (arrows.some((arrow) => leadsBetween(arrow, bodies))) return whole;
  if (arrows.length > 0) merit += STRAY_ARROW;
  const loose = pieces.filter(({ box }) => !isStout(box) || bodies.every((body) => !collide(body, box)));
  const boxes = gather(bodies, loose);
  return totalArea(boxes) >= LEAST_COVER * area(figure) ? { boxes, merit } : whole;
}

/** The drawings that are too large to be keys or scales. */
function bodiesAmong(drawings: Box[]): Box[] {
  const largest = Math.max(...drawings.map(area));
  const large = drawings.filter((box) => isStout(box) && area(box) >= SMALLEST_SHARE.ofLargest * largest);
  const usual = large.length > 3 ? median(large.map(area)) : 0;
  return large.filter((box) => area(box) >= SMALLEST_SHARE.ofUsual * usual);
}

/** Up to 1 each for bodies that are alike in size, line up, hold together or lie far apart, and fill the figure. */
function meritOf(figure: Box, bodies: Box[], strokes: Box[], areFarApart: boolean): number {
  const areas = bodies.map(area);
  const stout = strokes.filter(isStout);
  const meanOf = (measure: (body: Box) => number) => sum(bodies, measure) / bodies.length;
  const lineUp = (a: Box, b: Box) =>
    AXES.some((axis) => {
      const [shared, joint] = [intersection(a, b), union([a, b])].map((box) => box[axis + 2] - box[axis]);
      return shared > LINED_UP * joint;
    });
  return (
    Math.min(...areas) / Math.max(...areas) +
    meanOf((body) => Number(bodies.some((other) => other !== body && lineUp(body, other)))) +
    meanOf((body) => Math.max(areFarApart ? FAR_APART : 0, ...stout.map((stroke) => shareInside(body, stroke)))) +
    totalArea(bodies) / area(figure)
  );
}

function couldBePanels({ map, words }: Scene, bodies: Box[], drawings: Box[]): boolean {
  if (bodies.length < 2 || totalArea(bodies) < LEAST_OF_ARTWORK * totalArea(drawings)) return false;
  const hasDetail = (box: Box) => {
    const inner = grow(box, -Math.round(width(box) / 10), -Math.round(height(box) / 10));
    return map.density('crossing', 0, inner) + map.density('seam', 0, inner) >= LEAST_DETAIL;
  };
  const isTextBox = (box: Box) =>
    totalArea(words.filter((word) => containsPoint(box, centre(word)))) > MOST_TEXT * area(box);
  // A control may be an empty field, but bars are all empty.
  return 2 * bodies.filter(hasDetail).length > bodies.length && !bodies.some(isSlender) && !bodies.some(isTextBox);
}

const isStout = (box: Box): boolean => Math.min(width(box), height(box)) >= SMALLEST_SIDE;
const isSlender = (box: Box): boolean => Math.max(width(box) / height(box), height(box) / width(box)) > MOST_SLENDER;
const totalArea = (boxes: Box[]): number => sum(boxes, area);

function joinStrokes(map: InkMap, strokes: Box[], gap: number): Box[] {
  const isWhole = (box: Box) =>
    isStout(box) && !isSlender(box) && (gap <= STROKE_GAPS[1] || map.density('ink', 0, box) > SOLID_INK);
  const belong = (a: Box, b: Box) =>
    gapBetween(a, b) <= gap && (Math.max(shareInside(a, b), shareInside(b, a)) > OVERLAP || !isWhole(a) || !isWhole(b));
  const drawings: Box[] = [];
  for (let box of [...strokes].sort((a, b) => area(b) - area(a))) {
    for (let i: number; (i = drawings.findIndex((other) => belong(other, box))) >= 0;) {
      box = union([box, ...drawings.splice(i, 1)]);
    }
    drawings.unshift(box);
  }
  return drawings;
}

/** Solid pictures may abut, or have only a hairline between them. */
function partAtSeams(scene: Scene, region: Box): Box[] {
  const { map } = scene;
  if (!isStout(region) || map.density('ink', 0, region) < SOLID_INK) return [region];
  const cuts = cutsThrough(scene, region);
  const isClear = ({ axis, from, to, score }: Cut) =>
    to > from ||
    (score >= CLEAR_SEAM_SCORE &&
      !cuts.some((other) => {
        const apart = Math.abs(other.to - to);
        const isNear = other.axis === axis && apart > RIVAL_SEAM.beyond && apart < RIVAL_SEAM.within;
        return isNear && other.score > RIVAL_SEAM.score;
      }));
  for (const cut of cuts.filter(isClear).sort((a, b) => b.to - b.from - (a.to - a.from) || b.score - a.score)) {
    const parts = partsOf(map, region, cut);
    if (!parts.every((part) => isStout(part) && map.density('ink', 0, part) > SOLID_INK)) continue;
    const pictures = parts.flatMap((part) => partAtSeams(scene, part));
    const areas = pictures.map(area);
    const areAlike = Math.min(...areas) > SMALLEST_SHARE.ofAbutting * Math.max(...areas);
    // Seams that go on within the parts are a pattern, such as a chart's shaded bands.
    const isBanded = (picture: Box) =>
      cutsThrough(scene, picture).some(({ axis, score }) => axis === cut.axis && score >= CLEAR_SEAM_SCORE);
    return areAlike && (cut.to > cut.from || !pictures.some(isBanded)) ? pictures : [region];
  }
  return [region];
}
