import { compose, IDENTITY, intersection, mapBox, type Box, type Matrix } from '../../../core/geometry.ts';
import type { TextState } from '../text/show-text.ts';

/** A colour with every channel at least this bright cannot be told from the paper. */
const WHITE = 0xfa;

export interface Paint {
  colour: string;
  white: boolean;
  /** A pattern may have holes. */
  solid: boolean;
  alpha: number;
}

/** As much of PDF's graphics state as decides where ink goes. */
export interface GraphicsState extends TextState {
  ctm: Matrix;
  clip: Box;
  /** Whether `clip` is the clip itself, or only its bounds. */
  clipIsExact: boolean;
  fill: Paint;
  stroke: Paint;
  lineWidth: number;
  /** Under a blend mode, a soft mask or a translucent group, what lies beneath shows through. */
  blended: boolean;
  /** Inside a group that only defines a soft mask, or that is wholly transparent. */
  unpainted: boolean;
}

export function initialState(ctm: Matrix, clip: Box): GraphicsState {
  const black: Paint = { colour: '#000000', white: false, solid: true, alpha: 1 };
  return {
    ...{ ctm, clip, clipIsExact: true, fill: black, stroke: black, lineWidth: 1, blended: false, unpainted: false },
    font: { name: '', unit: 0.001, vertical: false, isFreehand: false },
    ...{ fontSize: 0, charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0, mode: 0 },
    ...{ matrix: IDENTITY, x: 0, y: 0, lineX: 0, lineY: 0 },
  };
}

/** pdf.js gives every colour as `#rrggbb`. */
export function withColour({ alpha }: Paint, colour: string): Paint {
  const rgb = parseInt(colour.slice(1), 16);
  return { colour, white: Math.min(rgb >> 16, (rgb >> 8) & 255, rgb & 255) >= WHITE, solid: true, alpha };
}

export const leavesInk = (paint: Paint): boolean => !paint.white && paint.alpha > 0.02;

export const isOpaque = (state: GraphicsState): boolean =>
  state.fill.alpha === 1 && state.clipIsExact && !state.blended;

export function enterForm(
  state: GraphicsState,
  matrix: ArrayLike<number> | null,
  bbox: ArrayLike<number> | null,
): void {
  if (matrix) state.ctm = compose(state.ctm, Array.from(matrix) as Matrix);
  if (bbox) state.clip = intersection(state.clip, mapBox(state.ctm, Array.from(bbox) as Box));
}

export function setTextMatrix(state: GraphicsState, matrix: ArrayLike<number>): void {
  state.matrix = [matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]];
  state.x = state.y = state.lineX = state.lineY = 0;
}

export function moveText(state: GraphicsState, x: number, y: number): void {
  state.x = state.lineX += x;
  state.y = state.lineY += y;
}
