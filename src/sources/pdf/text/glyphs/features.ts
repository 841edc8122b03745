/** What the glyph classifier is shown: which way the edges run in each part of a glyph, its ink, and its place on the line. */
import type { Box } from '../../../../core/geometry.ts';
import { inkOf, type Outline } from './outline.ts';
import { fill } from './raster.ts';

const SIDE = 28;
const MARGIN = 2;
/** Cells along each side. */
const EDGE_CELLS = 6;
const INK_CELLS = 8;
const DIRECTIONS = 8;
/** Each measure is spread over this many overlapping bands, since a small network resolves one bare number poorly. */
const BANDS = 8;

const INK_AT = DIRECTIONS * EDGE_CELLS ** 2;
const MEASURES_AT = INK_AT + INK_CELLS ** 2;
export const FEATURE_COUNT = MEASURES_AT + 7 * BANDS;

/** Each from 0 to 1. The outline must have ink. */
export function featuresOf({ contours, advance }: Outline): Float32Array {
  const ink = inkOf(contours);
  const [x0, y0, x1, y1] = ink;
  const [width, height] = [Math.max(x1 - x0, 1e-3), Math.max(y1 - y0, 1e-3)];
  // A narrow glyph is widened only part of the way, so that a stroke stays a stroke.
  const scaleOf = (side: number): number => (SIDE - 2 * MARGIN) / Math.sqrt(side * Math.max(width, height));
  const [across, up] = [scaleOf(width), scaleOf(height)];
  const [left, bottom] = [(SIDE - across * (x0 + x1)) / 2, (SIDE - up * (y0 + y1)) / 2];
  const cover = fill(contours, [across, 0, 0, up, left, bottom], SIDE, SIDE);

  const features = new Float32Array(FEATURE_COUNT);
  addEdges(features, cover);
  addInk(features, cover);
  addMeasures(features, ink, Math.log(width / height), advance);
  return features;
}

function addEdges(features: Float32Array, cover: Float32Array): void {
  const toCell = (EDGE_CELLS - 1) / (SIDE - 2);
  for (let y = 1; y < SIDE - 1; y++) {
    for (let x = 1; x < SIDE - 1; x++) {
      const i = y * SIDE + x;
      const rising = cover[i + SIDE + 1] - cover[i - SIDE - 1];
      const falling = cover[i - SIDE + 1] - cover[i + SIDE - 1];
      const dx = 2 * (cover[i + 1] - cover[i - 1]) + rising + falling;
      const dy = 2 * (cover[i + SIDE] - cover[i - SIDE]) + rising - falling;
      const sideways = Math.abs(dx);
      const upwards = Math.abs(dy);
      if (sideways + upwards < 0.05) continue;
      // A gradient is the sum of one along an axis and one along a diagonal.
      const axis = sideways > upwards ? +(dx > 0) : 2 + +(dy > 0);
      const diagonal = 4 + +(dx > 0) + 2 * +(dy > 0);
      const column = (x - 0.5) * toCell;
      const row = (y - 0.5) * toCell;
      spread(features, axis, column, row, Math.abs(sideways - upwards));
      spread(features, diagonal, column, row, Math.SQRT2 * Math.min(sideways, upwards));
    }
  }
  for (let i = 0; i < INK_AT; i++) features[i] = Math.min(1, Math.sqrt(features[i] / 50));
}

/** Shares `amount` among the four nearest cells. */
function spread(features: Float32Array, direction: number, column: number, row: number, amount: number): void {
  const i = (direction * EDGE_CELLS + Math.floor(row)) * EDGE_CELLS + Math.floor(column);
  const right = column - Math.floor(column);
  const above = amount * (row - Math.floor(row));
  features[i] += (amount - above) * (1 - right);
  features[i + 1] += (amount - above) * right;
  features[i + EDGE_CELLS] += above * (1 - right);
  features[i + EDGE_CELLS + 1] += above * right;
}

function addInk(features: Float32Array, cover: Float32Array): void {
  const cell = (SIDE - 2 * MARGIN) / INK_CELLS;
  for (let y = 0; y < SIDE - 2 * MARGIN; y++) {
    for (let x = 0; x < SIDE - 2 * MARGIN; x++) {
      const i = INK_AT + Math.floor(y / cell) * INK_CELLS + Math.floor(x / cell);
      features[i] += cover[(y + MARGIN) * SIDE + x + MARGIN] / (cell * cell);
    }
  }
}

function addMeasures(features: Float32Array, [x0, y0, x1, y1]: Box, shape: number, advance: number): void {
  const measures = [
    [y0, -0.35, 0.6],
    [y1, 0, 0.95],
    [x1 - x0, 0.05, 1.1],
    [y1 - y0, 0.03, 1.05],
    [shape, -2.5, 3],
    [advance, 0, 1.1],
    [advance - (x1 - x0), -0.15, 0.35],
  ];
  measures.forEach(([value, least, most], measure) => {
    const place = (BANDS - 1) * Math.min(1, Math.max(0, (value - least) / (most - least)));
    for (let band = 0; band < BANDS; band++) {
      features[MEASURES_AT + measure * BANDS + band] = Math.max(0, 1 - Math.abs(place - band) / 1.5);
    }
  });
}
