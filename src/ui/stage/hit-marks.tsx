import { mapQuad, type Matrix } from '../../core/geometry';
import type { TextLine } from '../../core/record';
import { hitQuads, type Query } from '../../library/query';
import { pointsOf } from './shapes';

/** Lights the words of a figure that a search has found. */
export function HitMarks({ lines, query, toCrop }: { lines: TextLine[]; query: Query; toCrop: Matrix }) {
  return lines
    .flatMap((line) => hitQuads(line, query))
    .map((quad, index) => <polygon key={index} className="hit" points={pointsOf(mapQuad(toCrop, quad))} />);
}
