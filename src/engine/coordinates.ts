/** Moves results between a crop's pixels and the record's coordinates, to the precision that a record keeps. */
import { mapBox, mapQuad, type Box, type Matrix, type Quad } from '../core/geometry.ts';
import type { Panel, TextLine } from '../record/schema.ts';

const round = (value: number, scale = 100): number => Math.round(value * scale) / scale;

export const roundBox = (box: Box): Box => box.map((value) => round(value)) as Box;
export const roundQuad = (quad: Quad): Quad => quad.map(([x, y]) => [round(x), round(y)]) as Quad;

export function mapLine(matrix: Matrix, line: TextLine): TextLine {
  const move = (quad: Quad): Quad => roundQuad(mapQuad(matrix, quad));
  const words = line.words.map((word) => ({ ...word, quad: move(word.quad) }));
  return { ...line, quad: move(line.quad), confidence: round(line.confidence, 1000), words };
}

export function mapPanel(matrix: Matrix, panel: Panel): Panel {
  return { ...panel, box: roundBox(mapBox(matrix, panel.box)) };
}
