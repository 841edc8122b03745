import type { Matrix } from '../../../core/geometry.ts';

/** Smaller changes are within the error of the alignment, or of a typesetter's frame. */
const LEAST_FACTOR = 1.05;
const LEAST_DEGREES = 1.5;

/** How a picture was changed by `matrix`, in words. */
export function describeTransform([a, b, c, d]: Matrix, isInverted: boolean): string {
  const isMirrored = a * d - b * c < 0;
  // A mirror is taken to come first, left to right. What is left is a clockwise turn.
  const [p, q] = isMirrored ? [-a, -b] : [a, b];
  const degrees = (Math.atan2(q - c, p + d) * 180) / Math.PI;
  const isHalfTurn = Math.abs(degrees) > 180 - LEAST_DEGREES;
  const words: string[] = [];
  if (isMirrored) words.push(isHalfTurn ? 'mirrored top to bottom' : 'mirrored');
  if (isHalfTurn && !isMirrored) words.push('turned 180°');
  else if (!isHalfTurn && Math.abs(degrees) >= LEAST_DEGREES) {
    words.push(`turned ${Math.round(Math.abs(degrees))}° ${degrees > 0 ? 'clockwise' : 'anticlockwise'}`);
  }
  const [across, down] = [Math.hypot(a, c), Math.hypot(b, d)];
  const isEven = Math.max(across / down, down / across) < LEAST_FACTOR;
  if (isEven) words.push(...factor(Math.sqrt(across * down), 'larger', 'smaller'));
  else words.push(...factor(across, 'wider', 'narrower'), ...factor(down, 'taller', 'shorter'));
  if (isInverted) words.push('light and dark exchanged');
  return words.join(', ') || 'same size and direction';
}

function factor(value: number, more: string, less: string): string[] {
  const times = Math.max(value, 1 / value);
  return times < LEAST_FACTOR ? [] : [`${times.toFixed(1)} × ${value > 1 ? more : less}`];
}
