import { distance, mapQuad, quadOf, type Matrix, type Quad } from '../../core/geometry.ts';
import type { TextLine } from '../../record/schema.ts';
import { hitQuads, type Query } from '../../library/search/query.ts';
import { frameOf, pointsOf } from './shapes.ts';

/** As a share of the text's height. The rim stands off, so that small words stay legible. */
const PADDING = 0.35;

function padded(quad: Quad): Quad {
  const sideways = (PADDING * distance(quad[0], quad[3])) / (distance(quad[0], quad[1]) || 1);
  return mapQuad(frameOf(quad), quadOf([-sideways, -PADDING, 1 + sideways, 1 + PADDING]));
}

/** Lights the words of a figure that a search has found. */
export function HitMarks({ lines, query, toCrop }: { lines: TextLine[]; query: Query; toCrop: Matrix }) {
  return lines
    .flatMap((line) => hitQuads(line, query))
    .map((quad, index) => <polygon key={index} className="hit" points={pointsOf(padded(mapQuad(toCrop, quad)))} />);
}
