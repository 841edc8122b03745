import type { Matrix } from '../../core/geometry.ts';
import type { Grey } from '../../core/pixels.ts';

/** A picture halved any number of times across and, apart from that, down. Each level is made when first asked for. */
export class Ripmap {
  readonly width: number;
  readonly height: number;
  private readonly levels = new Map<number, Grey>();

  constructor(picture: Grey) {
    this.width = picture.width;
    this.height = picture.height;
    this.levels.set(0, picture);
  }

  level(across: number, down: number): Grey {
    const key = across * 32 + down;
    let level = this.levels.get(key);
    if (!level) {
      level = down >= across ? halve(this.level(across, down - 1), false) : halve(this.level(across - 1, down), true);
      this.levels.set(key, level);
    }
    return level;
  }

  /** Fills `out` with a grid of samples, without aliasing. `grid` maps a column and row to the picture, whose rim repeats outwards. */
  sample(grid: Matrix, columns: number, rows: number, out: Float32Array): Float32Array {
    const footprint = Math.abs(grid[0] * grid[3] - grid[1] * grid[2]);
    const across = levelFor(footprint / Math.sqrt(grid[1] * grid[1] + grid[3] * grid[3]));
    const down = levelFor(footprint / Math.sqrt(grid[0] * grid[0] + grid[2] * grid[2]));
    const { width, height, data } = this.level(across, down);
    const perX = 1 / (1 << across);
    const perY = 1 / (1 << down);
    const stepX = grid[0] * perX;
    const stepY = grid[1] * perY;
    const lastX = width - 1.001;
    const lastY = height - 1.001;
    for (let row = 0, i = 0; row < rows; row++) {
      let u = (grid[2] * row + grid[4]) * perX - 0.5;
      let v = (grid[3] * row + grid[5]) * perY - 0.5;
      for (let column = 0; column < columns; column++, u += stepX, v += stepY) {
        const x = u > 0 ? (u < lastX ? u : lastX) : 0;
        const y = v > 0 ? (v < lastY ? v : lastY) : 0;
        const left = x | 0;
        const top = y | 0;
        const at = top * width + left;
        const upper = data[at] + (x - left) * (data[at + 1] - data[at]);
        const lower = data[at + width] + (x - left) * (data[at + width + 1] - data[at + width]);
        out[i++] = upper + (y - top) * (lower - upper);
      }
    }
    return out;
  }
}

const levelFor = (step: number): number => Math.min(9, 31 - Math.clz32(step | 1));

function halve({ width, height, data }: Grey, isAcross: boolean): Grey {
  const half = (length: number): number => Math.max(2, (length + 1) >> 1);
  const [columns, rows] = isAcross ? [half(width), height] : [width, half(height)];
  const out = new Uint8Array(columns * rows);
  const [count, last, stride, outStride] = isAcross ? [columns, width - 1, 1, 1] : [rows, height - 1, width, width];
  const [lines, lineStride, outLineStride] = isAcross ? [height, width, columns] : [width, 1, 1];
  for (let k = 0; k < count; k++) {
    const a = Math.max(2 * k - 1, 0) * stride;
    const b = Math.min(2 * k, last) * stride;
    const c = Math.min(2 * k + 1, last) * stride;
    const d = Math.min(2 * k + 2, last) * stride;
    for (let line = 0, i = 0, o = k * outStride; line < lines; line++, i += lineStride, o += outLineStride) {
      out[o] = (data[i + a] + 3 * (data[i + b] + data[i + c]) + data[i + d] + 4) >> 3;
    }
  }
  return { width: columns, height: rows, data: out };
}

/** Smooths by [1 2 1] each way, in place. */
export function smooth(values: Float32Array, columns: number, rows: number): Float32Array {
  for (let start = 0; start < rows * columns; start += columns) {
    const end = start + columns - 1;
    let before = values[start];
    for (let i = start; i <= end; i++) {
      const here = values[i];
      values[i] = 0.25 * (before + 2 * here + (i < end ? values[i + 1] : here));
      before = here;
    }
  }
  const above = values.slice(0, columns);
  for (let row = 0, i = 0; row < rows; row++) {
    const next = row < rows - 1 ? columns : 0;
    for (let column = 0; column < columns; column++, i++) {
      const here = values[i];
      values[i] = 0.25 * (above[column] + 2 * here + values[i + next]);
      above[column] = here;
    }
  }
  return values;
}
