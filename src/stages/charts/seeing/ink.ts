/** The ink in a part of the picture, seen more sharply than the network sees it, and the blots that it falls into. */
import { type Box, height, intersection, mapBox, type Point, width } from '../../../core/geometry.ts';
import { type Pixels, resample } from '../../../core/pixels.ts';
import { gapOf, medianColour, type Sight } from './sight.ts';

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
  readonly paper: number[];
  readonly #pixels: Pixels;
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
    this.#pixels = resample(source, [left, top, left + columns * shrink, top + rows * shrink], columns, rows);
    const usual = (first: number, step: number, count: number) =>
      medianColour(
        Array.from({ length: SAMPLES }, (_, i) =>
          this.colourOf(first + step * Math.floor(((i + 0.5) * count) / SAMPLES)),
        ),
      );
    const ofRows = Array.from({ length: rows }, (_, row) => usual(row * columns, 1, columns));
    this.paper = medianColour(ofRows);
    const ofColumns = isRuled ? Array.from({ length: columns }, (_, column) => usual(column, columns, rows)) : [];
    this.depths = new Uint8Array(columns * rows);
    for (let cell = 0; cell < this.depths.length; cell++) {
      const depth = this.gapTo(cell, this.paper);
      this.depths[cell] =
        isRuled && depth > INKED / 2
          ? Math.min(
              depth,
              this.gapTo(cell, ofRows[Math.floor(cell / columns)]),
              this.gapTo(cell, ofColumns[cell % columns]),
            )
          : depth;
    }
  }

  colourOf(cell: number): number[] {
    const { data } = this.#pixels;
    return [data[4 * cell], data[4 * cell + 1], data[4 * cell + 2]];
  }

  gapTo(cell: number, colour: readonly number[]): number {
    return gapOf(this.colourOf(cell), colour);
  }

  pointOf(cell: number): Point {
    const [column, row] = [cell % this.columns, Math.floor(cell / this.columns)];
    return [this.#corner[0] + (column + 0.5) * this.cellSize, this.#corner[1] + (row + 0.5) * this.cellSize];
  }

  cellAt(at: Point): number {
    const [column, row] = [this.columns, this.rows].map((count, i) =>
      Math.min(Math.max(Math.floor((at[i] - this.#corner[i]) / this.cellSize), 0), count - 1),
    );
    return row * this.columns + column;
  }

  blots(): Blot[] {
    if (this.#blots) return this.#blots;
    const { columns, depths } = this;
    const isDone = new Uint8Array(depths.length);
    const steps = [-1, 1, -columns - 1, -columns, -columns + 1, columns - 1, columns, columns + 1];
    const blots: Blot[] = [];
    for (let seed = 0; seed < depths.length; seed++) {
      if (depths[seed] <= INKED || isDone[seed]) continue;
      const cells = [seed];
      isDone[seed] = 1;
      for (const cell of cells) {
        for (const step of steps) {
          const next = cell + step;
          if (depths[next] > INKED && !isDone[next] && Math.abs((next % columns) - (cell % columns)) < 2)
            isDone[next] = Math.sign(cells.push(next));
        }
      }
      blots.push({ cells, box: this.boxOf(cells) });
    }
    return (this.#blots = blots);
  }

  boxOf(cells: readonly number[]): Box {
    const [box, half]: [Box, number] = [[Infinity, Infinity, -Infinity, -Infinity], this.cellSize / 2];
    for (const cell of cells) {
      const at = this.pointOf(cell);
      for (const i of [0, 1])
        [box[i], box[i + 2]] = [Math.min(box[i], at[i] - half), Math.max(box[i + 2], at[i] + half)];
    }
    return box;
  }

  /** A blot without the blur round it. */
  coreOf({ cells }: Blot): Blot {
    const deepest = cells.reduce((most, cell) => Math.max(most, this.depths[cell]), 0);
    const core = cells.filter((cell) => this.depths[cell] > 0.45 * deepest);
    return { cells: core, box: this.boxOf(core) };
  }
}
