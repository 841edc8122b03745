/** The plots in a look. Each axis of numbers claims the area that the network sees beside it. */
import { least } from '../../../core/collections.ts';
import { area, type Box, containsPoint, type Point, shareInside, union } from '../../../core/geometry.ts';
import { quantile } from '../../../core/statistics.ts';
import type { ChartKind } from '../../../record/chart.ts';
import type { Run } from '../axes/runs.ts';
import { AREAS, COARSE } from './channels.ts';
import type { Cells } from './sight.ts';

/** In cells. */
const SMALLEST = 40;
/** The share of its box that the network must see as a plot. */
const LEAST_COVER = 0.4;
/** In working pixels: how far from a plot its axis may stand. */
const AXIS_REACH = 30;
/** Kinds of plot whose logits all lag this far behind that of no plot do not outweigh it even together. */
const HOPELESS_LAG = Math.log(AREAS.length);

export interface PlotArea {
  box: Box;
  kind: ChartKind;
  horizontal: boolean;
}

export interface Framed extends PlotArea {
  /** The numbers along its foot or top, on its left, and on its right. */
  runs: { across?: Run; up?: Run; second?: Run };
  /** How much the network sees of each of `AREAS`, from 0 to 1. */
  votes: number[];
}

interface Cell {
  at: Point;
  shares: number[];
}

/** Those that are likelier in a plot than not. */
function plottedCells({ columns, rows, channels, data }: Cells): Cell[] {
  const cells: Cell[] = [];
  for (let i = 0, start = 0; i < columns * rows; i++, start += channels) {
    let rival = 1;
    while (rival < AREAS.length && data[start + rival] < data[start] - HOPELESS_LAG) rival++;
    if (rival === AREAS.length) continue;
    const shares = softmax(data, start, AREAS.length);
    if (shares[0] < 0.5)
      cells.push({ at: [((i % columns) + 0.5) * COARSE, (Math.floor(i / columns) + 0.5) * COARSE], shares });
  }
  return cells;
}

export function findPlots(coarse: Cells, runs: readonly Run[]): Framed[] {
  const cells = plottedCells(coarse);
  const [acrosses, ups] = [0, 1].map((direction) => runs.filter((run) => run.direction === direction));
  const lefts = ups.some(({ isOpposite }) => !isOpposite) ? ups.filter(({ isOpposite }) => !isOpposite) : ups;

  const upright = [...claims(cells, lefts)].flatMap(([up, own]) => {
    const box = boxOf(own, up);
    const isAtFoot = (run: Run) =>
      run.line > box[1] - AXIS_REACH && run.line < box[3] + AXIS_REACH && overlapOf(run, box) > 0.6;
    const below = acrosses.filter(isAtFoot);
    const best = least(below, (run) => Math.abs(run.line - (run.isOpposite ? box[1] - 20 : box[3])) - 3 * run.evidence);
    if (!best) return framed(own, box, { up });
    // Plots in a row may share the axis of the first.
    const row = below.filter((run) => Math.abs(run.line - best.line) < 6);
    return row.map((across) => {
      const [from, to] = extentOf(across);
      const isBeyond = (other: Run, way: number) => other !== across && way * (other.box[0] - across.box[0]) > 0;
      const left = row.some((other) => isBeyond(other, -1)) ? from - 6 : Math.min(box[0], from);
      const right = row.some((other) => isBeyond(other, 1))
        ? to + 6
        : Math.max(Math.min(box[2], to + 1.2 * across.pitch), to);
      const foot = across.isOpposite ? box[3] : Math.max(across.line, extentOf(up)[1]);
      return framed(own, [left, box[1], right, foot], { up, across });
    });
  });
  const unused = acrosses.filter(
    (run) =>
      !upright.some(
        ({ box }) => overlapOf(run, box) > 0.5 && run.line > box[1] - AXIS_REACH && run.line < box[3] + 3 * AXIS_REACH,
      ),
  );
  const isFree = ({ at }: Cell) => !upright.some(({ box }) => shareInside([at[0], at[1], at[0] + 1, at[1] + 1], box));
  const free = unused.length ? cells.filter(isFree) : [];
  const lying = [...claims(free, unused)].map(([across, own]) => framed(own, boxOf(own, across), { across }));

  const isFilled = ({ box }: Framed) =>
    cells.filter(({ at }) => containsPoint(box, at)).length * COARSE ** 2 > LEAST_COVER * area(box);
  const plots = [...upright, ...lying].filter(isFilled);
  for (const second of ups.filter((run) => !lefts.includes(run))) {
    const plot = least(plots, ({ box }) => (overlapOf(second, box) > 0.5 ? Math.abs(box[2] - second.line) : Infinity));
    if (!plot || second.line < (plot.box[0] + plot.box[2]) / 2) continue;
    plot.runs.second = second;
    plot.box[2] = second.line;
  }
  // Without numbers there are no values, but the user is told so, and may give the scale.
  const isPlain = !plots.length && cells.length > 0.2 * coarse.columns * coarse.rows;
  return isPlain
    ? [framed(cells, boxOf(cells), {})]
    : plots.sort((a, b) => (Math.abs(a.box[1] - b.box[1]) > 40 ? a.box[1] - b.box[1] : a.box[0] - b.box[0]));
}

const extentOf = ({ ticks }: Run) => [ticks[0].place, ticks[ticks.length - 1].place];

/** The share of a run's length that lies beside a box. */
function overlapOf(run: Run, box: Box): number {
  const [from, to] = extentOf(run);
  return (Math.min(to, box[run.direction + 2] + 8) - Math.max(from, box[run.direction] - 8)) / (to - from);
}

const depthBefore = ({ direction, line, isOpposite }: Run, at: Point): number =>
  (at[1 - direction] - line) * (isOpposite === !direction ? 1 : -1);

/** A cell goes to the nearest axis that faces it. */
function claims(cells: Cell[], runs: Run[]): Map<Run, Cell[]> {
  const owned = runs.map((): Cell[] => []);
  for (const cell of cells) {
    let owner = -1;
    let nearest = Infinity;
    for (let i = 0; i < runs.length; i++) {
      const { direction, ticks, pitch } = runs[i];
      const place = cell.at[direction];
      const beyond = Math.max(0, ticks[0].place - place, place - ticks[ticks.length - 1].place);
      const depth = depthBefore(runs[i], cell.at);
      // A cell behind an axis, among its labels, is kept from the others too.
      if (beyond > 1.2 * pitch || depth <= -3 * AXIS_REACH || Math.abs(depth) + 3 * beyond >= nearest) continue;
      nearest = Math.abs(depth) + 3 * beyond;
      owner = depth > 0 ? i : -1;
    }
    if (owner >= 0) owned[owner].push(cell);
  }
  return new Map(runs.map((run, i) => [run, owned[i]] as const).filter(([, own]) => own.length >= SMALLEST));
}

function boxOf(cells: Cell[], run?: Run): Box {
  const places = [0, 1].map((axis) => cells.map(({ at }) => at[axis]));
  const edge = (axis: number, share: number) => quantile(places[axis], share) + (share - 0.5) * 2 * COARSE;
  const box: Box = [edge(0, 0.005), edge(1, 0.005), edge(0, 0.995), edge(1, 0.995)];
  if (!run) return box;
  const [from, to] = extentOf(run);
  const whole = union([box, run.direction ? [run.line, from, run.line, to] : [from, run.line, to, run.line]]);
  whole[run.direction ? (run.isOpposite ? 2 : 0) : run.isOpposite ? 1 : 3] = run.line;
  return whole;
}

function framed(cells: Cell[], box: Box, runs: Framed['runs']): Framed {
  const inside = cells.filter(({ at }) => at[0] > box[0] && at[0] < box[2] && at[1] > box[1] && at[1] < box[3]);
  const totals = AREAS.map(() => 1e-9);
  for (const { shares } of inside) for (let i = 0; i < totals.length; i++) totals[i] += shares[i];
  const votes = AREAS.map((kind, i) => {
    const hasValues = kind?.horizontal ? runs.across : runs.up;
    const vote = totals[i] / (inside.length || 1);
    return kind ? vote * (hasValues ? 1 : 0.15) : 0;
  });
  return { box, runs, votes, ...(AREAS[votes.indexOf(Math.max(...votes))] ?? AREAS[1]) };
}

export function softmax(logits: Float32Array, start: number, count: number): number[] {
  const shares = new Array<number>(count);
  let total = 0;
  for (let i = 0; i < count; i++) total += shares[i] = Math.exp(logits[start + i]);
  for (let i = 0; i < count; i++) shares[i] /= total;
  return shares;
}
