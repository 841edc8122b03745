/** Moves results between a crop's pixels and the record's coordinates. */
import { IDENTITY, mapBox, mapPoint, mapQuad, type Box, type Matrix, type Point, type Quad } from '../core/geometry.ts';

/** A record keeps hundredths of a point. */
const RECORD_STEPS = 100;
/** Takes off the noise of a way there and back, so that a whole pixel stays whole. */
const FINE_STEPS = 1e9;

/** A copy of `value` in which every `box`, `quad` and `at` (a point), however deep, has been moved. */
function move<T>(value: T, matrix: Matrix, steps?: number): T {
  const round = (numbers: number[]) => (steps ? numbers.map((it) => Math.round(it * steps) / steps) : numbers);
  const visit = (part: unknown, key?: string): unknown => {
    if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) return part;
    if (key === 'box') return round(mapBox(matrix, part as Box));
    if (key === 'quad') return mapQuad(matrix, part as Quad).map(round);
    if (key === 'at') return round(mapPoint(matrix, part as Point));
    if (Array.isArray(part)) return part.map((item) => visit(item));
    const copy: Record<string, unknown> = { ...part };
    for (const name in copy) copy[name] = visit(copy[name], name);
    return copy;
  };
  return visit(value) as T;
}

export const outOfCrop = <T>(value: T, toRecord: Matrix): T => move(value, toRecord);
export const intoCrop = <T>(value: T, toCrop: Matrix): T => move(value, toCrop, FINE_STEPS);
/** To the precision that a record keeps. */
export const rounded = <T>(value: T): T => move(value, IDENTITY, RECORD_STEPS);

export const roundBox = (box: Box): Box => rounded({ box }).box;
export const roundQuad = (quad: Quad): Quad => rounded({ quad }).quad;
