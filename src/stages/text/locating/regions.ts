/** From a heatmap to oriented lines. */
import type { Point } from '../../../core/geometry.ts';
import { areApart, type Band, bandAround, boundsAlong, quadOfBand } from '../band.ts';
import { type Heatmap, SHAPE_CHANNELS, type ShapedHeatmap, SPOT } from './heatmap.ts';

export interface Region extends Band {
  /** How sure the localiser is that this is text, from 0 to 1. */
  score: number;
  /** How sure it is of the reading direction, from 0 to 1. */
  directionScore: number;
}

// Chosen on validation figures.
/** Cores are traced at the first level; one too thick for a single line is traced again at the next. */
const LEVELS = [0.35, 0.55, 0.7, 0.85];
const LEAST_SCORE = 0.4;
/** A region that scores this much is worth more work when it cannot be read. */
export const SURELY_TEXT = 0.85;
/** The rest are in line heights. */
const THICKEST_CORE = 1;
const LONG_LINE = 2.5;
/** A long line that drifts less than this from end to end is level. */
const LEVEL_DRIFT = 0.45;
const JOINED_GAP = 0.4;
const JOINED_OFFSET = 0.3;
const JOINED_HEIGHT_RATIO = 1.5;
/** In radians: a short line that slants less than this is level. */
const LEVEL_ANGLE = 0.2;

const USUAL_HEIGHT = 12;
const QUARTER_TURN = Math.PI / 2;

/** The lines in a heatmap, in the picture's pixels. */
export function findRegions(heatmap: ShapedHeatmap): Region[] {
  const trace = (spots: number[] | null, level: number): Region[] =>
    components(heatmap, LEVELS[level], spots).flatMap((core) => {
      const { region, thickness } = measure(heatmap, core);
      const parts = thickness > THICKEST_CORE && level + 1 < LEVELS.length ? trace(core, level + 1) : [];
      return parts.length > 1 ? parts : [region];
    });
  return joinNeighbours(trace(null, 0).filter(({ score }) => score >= LEAST_SCORE));
}

/** The four-connected sets of spots above `level`, among `spots` or everywhere. */
export function components({ cores, width }: Heatmap, level: number, spots: number[] | null): number[][] {
  const seeds = spots?.filter((spot) => cores[spot] > level) ?? [];
  if (!spots) for (let spot = 0; spot < cores.length; spot++) if (cores[spot] > level) seeds.push(spot);
  const first = seeds.reduce((least, spot) => Math.min(least, spot), cores.length);
  const open = new Uint8Array(seeds.reduce((most, spot) => Math.max(most, spot), first) + 1 - first);
  for (const spot of seeds) open[spot - first] = 1;
  const found: number[][] = [];
  for (const seed of seeds) {
    if (!open[seed - first]) continue;
    const component: number[] = [];
    const take = (spot: number): void => {
      if (spot < first || spot - first >= open.length || !open[spot - first]) return;
      open[spot - first] = 0;
      component.push(spot);
    };
    take(seed);
    for (const spot of component) {
      if (spot % width > 0) take(spot - 1);
      if (spot % width < width - 1) take(spot + 1);
      take(spot - width);
      take(spot + width);
    }
    found.push(component);
  }
  return found;
}

/** The line round a core, and the core's thickness in line heights. */
function measure(heatmap: ShapedHeatmap, core: number[]): { region: Region; thickness: number } {
  const { cores, shapes, width, scale } = heatmap;
  const pitch = SPOT / scale;
  const points = pointsOf(core, heatmap);
  const cells = core.map(
    (spot) => (Math.floor(spot / width / 2) * (width / 2) + ((spot % width) >> 1)) * SHAPE_CHANNELS,
  );
  const mass = core.reduce((sum, spot) => sum + cores[spot], 0);
  const mean = (value: (i: number) => number) => core.reduce((sum, spot, i) => sum + cores[spot] * value(i), 0) / mass;

  const [logHeight, axisCos, axisSin, cos, sin] = [0, 1, 2, 3, 4].map((k) => mean((i) => shapes[cells[i] + k]));
  const height = (USUAL_HEIGHT * Math.exp(logHeight)) / scale;
  const { centre, ...own } = longAxis(points, mean);

  // A long core shows its own slant more exactly than the network states it.
  const elongation = own.excess / height;
  const isLong = elongation > LONG_LINE;
  const slant = isLong ? own.slant : Math.atan2(axisSin, axisCos) / 2;
  const axis = squared(slant, isLong ? LEVEL_DRIFT / elongation : LEVEL_ANGLE);
  const agreement = cos * Math.cos(axis) + sin * Math.sin(axis);
  const angle = agreement >= 0 ? axis : axis + Math.PI;

  const [start, top, end, bottom] = boundsAlong({ centre, angle }, points);
  const shift = (start + end) / 2;
  const region: Region = {
    centre: [centre[0] + shift * Math.cos(angle), centre[1] + shift * Math.sin(angle)],
    length: end - start + pitch,
    height,
    angle,
    score: core.reduce((best, spot) => Math.max(best, cores[spot]), 0),
    directionScore: Math.min(1, Math.abs(agreement)),
  };
  return { region, thickness: (bottom - top) / height };
}

/** The middles of `spots`, in the picture's pixels. */
export function pointsOf(spots: number[], { width, scale }: Heatmap): Point[] {
  const pitch = SPOT / scale;
  return spots.map((spot) => [((spot % width) + 0.5) * pitch, (Math.floor(spot / width) + 0.5) * pitch]);
}

/** `mean` averages a value over the points. `excess` is nearly the length of a thin bar, and 0 for a square. */
export function longAxis(points: Point[], mean: (value: (i: number) => number) => number) {
  const centre: Point = [mean((i) => points[i][0]), mean((i) => points[i][1])];
  const moment = (a: number, b: number) => mean((i) => (points[i][a] - centre[a]) * (points[i][b] - centre[b]));
  const [xx, xy, yy] = [moment(0, 0), moment(0, 1), moment(1, 1)];
  return { centre, slant: Math.atan2(2 * xy, xx - yy) / 2, excess: Math.sqrt(12 * Math.hypot(xx - yy, 2 * xy)) };
}

/** The nearest level or upright angle, if it lies within `tolerance`. */
export function squared(angle: number, tolerance: number): number {
  const square = Math.round(angle / QUARTER_TURN) * QUARTER_TURN;
  return Math.abs(angle - square) < tolerance ? square : angle;
}

/** Mends lines whose core broke. The recogniser then decides whether a space belongs there. */
function joinNeighbours(regions: Region[]): Region[] {
  const lines: Region[] = [];
  for (let region of regions) {
    for (let i = lines.length - 1; i >= 0; i--) {
      if (continues(lines[i], region)) region = joined(lines.splice(i, 1)[0], region);
    }
    lines.push(region);
  }
  return lines;
}

function continues(a: Region, b: Region): boolean {
  if (areApart(a, b) || Math.cos(a.angle - b.angle) < 0.99) return false;
  const [low, high] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  const [along, across] = boundsAlong(a, [b.centre]).map(Math.abs);
  const gap = along - (a.length + b.length) / 2;
  return high < JOINED_HEIGHT_RATIO * low && across < JOINED_OFFSET * low && gap < JOINED_GAP * low;
}

function joined(a: Region, b: Region): Region {
  const longer = a.length > b.length ? a : b;
  return {
    ...longer,
    ...bandAround([...quadOfBand(a), ...quadOfBand(b)], longer.angle),
    score: Math.max(a.score, b.score),
  };
}
