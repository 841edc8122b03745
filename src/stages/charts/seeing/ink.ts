/** The ink in a part of the picture, seen more sharply than the network sees it, and the blots that it falls into. */
import { type Colour, gapOf, medianColour } from '../../../core/colours.ts';
import { type Box, grow, height, intersection, mapBox, type Point, width } from '../../../core/geometry.ts';
import { coloursOf, resample } from '../../../core/pixels.ts';
import { indexAt, type Sight } from './sight.ts';

/** Cells to a working pixel. */
const SHARPEST = 2;
/** The step from the paper that is ink, which JPEG's ripples do not reach. */
export const INKED = 45;
const SAMPLES = 21;

/** Ink that hangs together. */
export interface Blot {
  cells: number[];
  /** In working pixels. */
  box: Box;
}

export class Ink {
  readonly columns: number;
  readonly rows: number;
  /** In working pixels. */
  readonly cellSize: number;
  /** How far each cell is from the paper's colour. */
  readonly depths: Uint8Array;
  /** A `Colour` for each cell. */
  readonly colours: Int32Array;
  readonly #corner: Point;
  #blots?: Blot[];

  /** With `isRuled`, lines that run right across `box`, as a grid's do, count as paper. */
  constructor({ source, toCrop }: Sight, box: Box, isRuled = false) {
    const region = intersection(mapBox(toCrop, box).map(Math.round) as Box, [0, 0, source.width, source.height]);
    const shrink = Math.max(1, toCrop[0] / SHARPEST);
    const [columns, rows] = [width(region), height(region)].map((side) => Math.max(1, Math.floor(side / shrink)));
    [this.columns, this.rows, this.cellSize] = [columns, rows, shrink / toCrop[0]];
    this.#corner = [(region[0] - toCrop[4]) / toCrop[0], (region[1] - toCrop[5]) / toCrop[3]];
    const [left, top] = [Math.min(region[0], source.width - 1), Math.min(region[1], source.height - 1)];
    this.colours = coloursOf(
      resample(source, [left, top, left + columns * shrink, top + rows * shrink], columns, rows),
    );
    this.depths = depthsOf(this.colours, columns, rows, isRuled);
  }

  pointOf(cell: number): Point {
    return [this.#placeOf(0, cell % this.columns), this.#placeOf(1, Math.floor(cell / this.columns))];
  }

  /** The middle of a column or row. */
  #placeOf(axis: number, index: number): number {
    return this.#corner[axis] + (index + 0.5) * this.cellSize;
  }

  cellAt(at: Point): number {
    const row = indexAt(at[1] - this.#corner[1], this.cellSize, this.rows);
    return row * this.columns + indexAt(at[0] - this.#corner[0], this.cellSize, this.columns);
  }

  blots(): Blot[] {
    if (this.#blots) return this.#blots;
    const left = this.depths.slice();
    const blots: Blot[] = [];
    for (let seed = nextInked(left, 0); seed < left.length; seed = nextInked(left, seed)) {
      const cells = takeBlot(left, this.columns, seed);
      blots.push({ cells, box: this.boxOf(cells) });
    }
    return (this.#blots = blots);
  }

  boxOf(cells: readonly number[]): Box {
    const { columns, rows } = this;
    let left = columns;
    let right = 0;
    let first = columns * rows;
    let last = 0;
    for (let i = 0; i < cells.length; i++) {
      const column = cells[i] % columns;
      left = Math.min(left, column);
      right = Math.max(right, column);
      first = Math.min(first, cells[i]);
      last = Math.max(last, cells[i]);
    }
    const top = this.#placeOf(1, Math.floor(first / columns));
    const bottom = this.#placeOf(1, Math.floor(last / columns));
    return grow([this.#placeOf(0, left), top, this.#placeOf(0, right), bottom], this.cellSize / 2);
  }

  /** A blot without the blur round it. */
  coreOf({ cells }: Blot): Blot {
    const deepest = cells.reduce((most, cell) => Math.max(most, this.depths[cell]), 0);
    const core = cells.filter((cell) => this.depths[cell] > 0.45 * deepest);
    return { cells: core, box: this.boxOf(core) };
  }
}

function depthsOf(colours: Int32Array, columns: number, rows: number, isRuled: boolean): Uint8Array {
  const samples = new Array<Colour>(SAMPLES).fill(0);
  const usual = (first: number, step: number, count: number) => {
    for (let i = 0; i < SAMPLES; i++) samples[i] = colours[first + step * Math.floor(((i + 0.5) * count) / SAMPLES)];
    return medianColour(samples);
  };
  const ofRows = Array.from({ length: rows }, (_, row) => usual(row * columns, 1, columns));
  const ofColumns = isRuled ? Array.from({ length: columns }, (_, column) => usual(column, columns, rows)) : [];
  const paper = medianColour(ofRows);
  const depths = new Uint8Array(colours.length);
  for (let row = 0; row < rows; row++) {
    fillDepths(depths, colours, row * columns, columns, paper, ofRows[row], ofColumns);
  }
  return depths;
}

/** For one row. Where `ofColumns` has colours, those and `ofRow` count as paper too. */
function fillDepths(
  depths: Uint8Array,
  colours: Int32Array,
  start: number,
  columns: number,
  paper: Colour,
  ofRow: Colour,
  ofColumns: Colour[],
): void {
  for (let column = 0, cell = start; column < columns; column++, cell++) {
    const colour = colours[cell];
    if (colour === paper) continue;
    const depth = gapOf(colour, paper);
    const mayBeRule = ofColumns.length > 0 && depth > INKED / 2;
    depths[cell] = mayBeRule ? Math.min(depth, gapOf(colour, ofRow), gapOf(colour, ofColumns[column])) : depth;
  }
}

function nextInked(depths: Uint8Array, cell: number): number {
  while (cell < depths.length && depths[cell] <= INKED) cell++;
  return cell;
}

/** To the eight cells round one. */
const ACROSS = [-1, 1, -1, 0, 1, -1, 0, 1];
const DOWN = [0, 0, -1, -1, -1, 1, 1, 1];

/** The inked cells that hang together with `seed`, which are rubbed out of `depths`. */
function takeBlot(depths: Uint8Array, columns: number, seed: number): number[] {
  const cells = [seed];
  depths[seed] = 0;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const column = cell % columns;
    for (let way = 0; way < ACROSS.length; way++) {
      const next = cell + ACROSS[way] + DOWN[way] * columns;
      if (next < 0 || next >= depths.length || depths[next] <= INKED) continue;
      if (column + ACROSS[way] < 0 || column + ACROSS[way] >= columns) continue;
      depths[next] = 0;
      cells.push(next);
    }
  }
  return cells;
}
