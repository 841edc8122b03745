/** Follows lines through the network's ridges from left to right, one style at a time. */
import { chromaOf, type Colour, mostChannel } from '../../../core/colours.ts';
import type { Point } from '../../../core/geometry.ts';
import { quantile } from '../../../core/statistics.ts';
import { sigmoid } from '../../text/locating/heatmap.ts';
import { isForeign, type Plot, spotsIn } from '../plot.ts';
import { FINE, RIDGES } from '../seeing/channels.ts';
import { cellAt, colourAt, type Sight } from '../seeing/sight.ts';
import { summit } from '../seeing/spots.ts';
import { inkStyle, meanStyle, SAME_STYLE, type Style, styleGap } from '../seeing/style.ts';
import { densestStyle } from './groups.ts';
import { isInKey, type KeyEntry } from './key.ts';
import { smoothed } from './polyline.ts';
import { findRules } from './rules.ts';

/** As shares of the plot's usual strength. */
const [FAINT, ON_RULE, CLEAR, COLOURED] = [0.13, 0.2, 0.36, 0.7];
/** The logit below which the network is sure that there is no line. */
const HOPELESS = -3.5;
// What a column adds to a trace's worth. A line may pass under others, and for a short way under anything.
const [OWN_GAIN, HIDDEN_GAIN, GAP_COST] = [1, 0.02, 0.5];
/** For each row climbed within a column. */
const [CLIMB_COST, LEAP_COST] = [0.01, 0.5];
const MOST_LINES = 14;
/** Of the plot's width. */
const LEAST_WORTH = 0.07;

export interface Trace {
  points: Point[];
  style: Style;
  /** The share of its length at which it is seen, in its own style. */
  seen: number;
  /** The share of its length that lies on no line at all. */
  guessed: number;
}

interface Ridge {
  cell: number;
  strength: number;
  style: Style;
  isTaken: boolean;
}

/** The cells of a plot, column by column. */
class Field {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly logits: Float32Array;
  readonly ridges = new Map<number, Ridge>();

  constructor(plot: Plot, key: readonly KeyEntry[]) {
    const { box, sight } = plot;
    const { fine } = sight;
    [this.left, this.top] = [box[0], box[1]].map((edge) => Math.max(0, Math.floor(edge / FINE) - 2));
    this.columns = Math.min(fine.columns, Math.ceil(box[2] / FINE) + 2) - this.left;
    this.rows = Math.min(fine.rows, Math.ceil(box[3] / FINE) + 2) - this.top;
    this.logits = new Float32Array(this.columns * this.rows);
    const isRule = findRules(plot);
    const usual = Math.max(0.3, lineStrength(plot));
    const faint = Math.log((FAINT * usual) / (1 - FAINT * usual));
    const stems = (['whiskerHigh', 'whiskerLow'] as const).flatMap((kind) => spotsIn(plot, kind, 0.3));
    for (let column = 0, cell = 0; column < this.columns; column++) {
      const hasStem = stems.some(({ at }) => Math.abs(at[0] - (this.left + column + 0.5) * FINE) < 5);
      for (let row = 0; row < this.rows; row++, cell++) {
        const start = ((this.top + row) * fine.columns + this.left + column) * fine.channels;
        const logit = (this.logits[cell] = fine.data[start + RIDGES.line]);
        if (logit < faint && (hasStem || logit <= HOPELESS)) continue;
        const at: Point = [(this.left + column + 0.5) * FINE, (this.top + row + 0.5) * FINE];
        // The network is less sure of steep or thin lines than their colour allows. Error bars are coloured too.
        const isColoured = !hasStem && logit > HOPELESS && logit < 0 && isThinColour(sight, at);
        if ((logit < faint && !isColoured) || isForeign(plot, at) || isInKey(key, at)) continue;
        const style = inkStyle(sight, at);
        const strength = Math.min(
          isRule(at) ? ON_RULE : 1.2,
          Math.max(sigmoid(logit) / usual, isColoured ? COLOURED : 0),
        );
        this.ridges.set(cell, { cell, strength, style, isTaken: false });
      }
    }
  }

  pointOf(cell: number): Point {
    const { logits, rows } = this;
    const across = (step: number) => [logits[cell - step] ?? -9, logits[cell], logits[cell + step] ?? -9] as const;
    const bend = (step: number) => 2 * logits[cell] - across(step)[0] - across(step)[2];
    const [dx, dy] = bend(rows) > 2 * bend(1) ? [summit(...across(rows)), 0] : [0, summit(...across(1))];
    return [(this.left + Math.floor(cell / rows) + 0.5 + dx) * FINE, (this.top + (cell % rows) + 0.5 + dy) * FINE];
  }
}

function isThinColour(sight: Sight, [x, y]: Point): boolean {
  const own = Math.max(chromaOf(colourAt(sight, x - 0.5, y - 0.5)), chromaOf(colourAt(sight, x + 0.5, y + 0.5)));
  const isPaper = (colour: Colour) => chromaOf(colour) < 0.5 * own && mostChannel(colour) > 180;
  return (
    own > 18 &&
    [
      [3, 0],
      [0, 3],
    ].some(([dx, dy]) => [-1, 1].every((way) => isPaper(colourAt(sight, x + way * dx, y + way * dy))))
  );
}

/** How clearly the network sees a line along most of the plot's width, from 0 to 1. */
export function lineStrength({ box, sight: { fine } }: Plot): number {
  const peaks: number[] = [];
  for (let x = box[0] + 4; x < box[2] - 4; x += 2 * FINE) {
    let peak = -9;
    for (let y = box[1] + 2; y < box[3] - 4; y += FINE)
      peak = Math.max(peak, fine.data[cellAt(fine, [x, y]) + RIDGES.line]);
    peaks.push(sigmoid(peak));
  }
  return peaks.length ? quantile(peaks, 0.6) : 0;
}

export function traceLines(plot: Plot, key: readonly KeyEntry[]): Trace[] {
  const field = new Field(plot, key);
  const clear = [...field.ridges.values()].filter(({ strength }) => strength > CLEAR);
  const tried = new Set<Ridge>();
  const traces: Trace[] = [];
  for (let attempt = 0; attempt < MOST_LINES + 4 && traces.length < MOST_LINES; attempt++) {
    const open = clear.filter((ridge) => !ridge.isTaken && !tried.has(ridge));
    if (open.length < LEAST_WORTH * field.columns) break;
    const style = densestStyle(open);
    const cells = bestPath(field, style);
    const isOwn = (ridge: Ridge) => !ridge.isTaken && styleGap(ridge.style, style) < SAME_STYLE;
    const ridges = cells.flatMap((cell) => field.ridges.get(cell) ?? []);
    const own = ridges.filter((ridge) => ridge.strength > CLEAR && isOwn(ridge));
    if (own.length < LEAST_WORTH * field.columns) {
      for (const ridge of open) if (styleGap(ridge.style, style) < SAME_STYLE / 2) tried.add(ridge);
      continue;
    }
    traces.push({
      points: smoothed(cells.map((cell) => field.pointOf(cell))),
      style: meanStyle(own),
      seen: own.length / cells.length,
      guessed: 1 - ridges.length / cells.length,
    });
    for (const cell of cells) {
      for (const step of [0, -1, 1, -field.rows, field.rows]) {
        const ridge = field.ridges.get(cell + step);
        if (ridge && styleGap(ridge.style, style) < 1.5 * SAME_STYLE) ridge.isTaken = true;
      }
    }
  }
  return traces;
}

/** The path of most worth, by dynamic programming. It enters each column once, and may then climb or fall in it. */
function bestPath({ columns, rows, ridges }: Field, style: Style): number[] {
  const gains = new Float32Array(columns * rows).fill(-GAP_COST);
  const climbs = new Float32Array(columns * rows).fill(-LEAP_COST);
  for (const { cell, strength, style: own, isTaken } of ridges.values()) {
    const likeness = isTaken ? 0 : sigmoid(1.5 * (0.75 * SAME_STYLE - styleGap(own, style)));
    const presence = Math.min(1, strength / CLEAR);
    gains[cell] = strength * (HIDDEN_GAIN + OWN_GAIN * likeness) - GAP_COST * (1 - presence);
    climbs[cell] = 0.1 * strength * likeness - 0.04 - CLIMB_COST - LEAP_COST * (1 - presence);
  }
  const entries = new Int16Array(columns * rows);
  const sources = new Int16Array(columns * rows);
  const entered = new Float32Array(rows);
  /** Of the best path that ends at each row of the last column. */
  const worths = new Float32Array(rows);
  let [bestCell, bestWorth] = [-1, 0];
  const enter = (first: number) => {
    for (let row = 0; row < rows; row++) {
      let source = -1;
      let worth = 0;
      for (let from = Math.max(0, row - 1); from <= Math.min(rows - 1, row + 1); from++) {
        const carried = worths[from] - (from === row ? 0 : CLIMB_COST);
        if (carried <= worth) continue;
        source = from;
        worth = carried;
      }
      sources[first + row] = source;
      entries[first + row] = row;
      entered[row] = worth + gains[first + row];
    }
    worths.set(entered);
  };
  const climb = (first: number, way: number) => {
    for (let row = way > 0 ? 0 : rows - 1, worth = -Infinity, entry = row; row >= 0 && row < rows; row += way) {
      worth += climbs[first + row];
      if (entered[row] >= worth) {
        worth = entered[row];
        entry = row;
      } else if (worth > worths[row]) {
        worths[row] = worth;
        entries[first + row] = entry;
      }
      if (worths[row] <= bestWorth) continue;
      bestCell = first + row;
      bestWorth = worths[row];
    }
  };
  for (let first = 0; first < gains.length; first += rows) {
    enter(first);
    climb(first, 1);
    climb(first, -1);
  }
  const cells: number[] = [];
  for (let cell = bestCell; cell >= 0;) {
    const first = cell - (cell % rows);
    const entry = first + entries[cell];
    for (; cell !== entry; cell += Math.sign(entry - cell)) cells.push(cell);
    cells.push(entry);
    cell = sources[entry] < 0 || first === 0 ? -1 : first - rows + sources[entry];
  }
  return cells.reverse();
}
