/** Each hit is a whole guess at how two pictures lie on each other, since a patch's frame has a shape and a direction. */
import { compose, invert, type Matrix } from '../../../core/geometry.ts';
import { frameAt, type Fingerprint } from '../fingerprint/fingerprint.ts';
import type { View } from '../fingerprint/patches.ts';
import { poseMatrix } from '../search/codes.ts';
import { MIN_SUPPORT, type Hit } from '../search/picture-index.ts';

export interface Guess {
  toB: Matrix;
  /** Of the spot in picture `a`, and of its partner in `b`. */
  frame: Matrix;
  partner: Matrix;
  view: View;
  weight: number;
  /** Its own weight and that of the hits that agree with it. */
  support: number;
}

/** Nobody stretches a picture more than this, and a picture shrunk further has nothing left to compare. */
const MAX_STRETCH = 3.2;
const MAX_SCALE = 10;
/** Bounds the cost of comparing the hits with each other. */
const MAX_HITS = 80;

/** The larger and the smaller of the factors by which a map scales lengths. */
export function scalesOf([a, b, c, d]: Matrix): [number, number] {
  const [turning, mirroring] = [Math.hypot(a + d, b - c) / 2, Math.hypot(a - d, b + c) / 2];
  return [turning + mirroring, Math.abs(turning - mirroring)];
}

export function isPlausible(toB: Matrix): boolean {
  const [most, least] = scalesOf(toB);
  return most < MAX_STRETCH * least && most < MAX_SCALE && least > 1 / MAX_SCALE;
}

/** Whether `toB` takes the guess's spot to its partner, give or take `slack` pixels and a radius. */
export function foretells(toB: Matrix, { frame, partner }: Guess, slack = 0): boolean {
  const dx = toB[0] * frame[4] + toB[2] * frame[5] + toB[4] - partner[4];
  const dy = toB[1] * frame[4] + toB[3] * frame[5] + toB[5] - partner[5];
  return dx * dx + dy * dy < slack * slack + Math.abs(partner[0] * partner[3] - partner[1] * partner[2]);
}

export function agrees(toB: Matrix, guess: Guess, slack = 0): boolean {
  const m = guess.toB;
  const change = (toB[0] - m[0]) ** 2 + (toB[1] - m[1]) ** 2 + (toB[2] - m[2]) ** 2 + (toB[3] - m[3]) ** 2;
  return change < 0.06 * (m[0] ** 2 + m[1] ** 2 + m[2] ** 2 + m[3] ** 2) && foretells(toB, guess, slack);
}

/** Best supported first. */
export function guessesFrom(a: Fingerprint, b: Fingerprint, hits: Hit[]): Guess[] {
  const guesses = hits
    .toSorted((x, y) => y.weight - x.weight)
    .slice(0, MAX_HITS)
    .map(({ patch, view, other, pose, weight }): Guess => {
      const [frame, partner] = [frameAt(a, patch), frameAt(b, other)];
      const toB = compose(partner, compose(poseMatrix(pose), invert(frame)));
      return { toB, frame, partner, view, weight, support: weight };
    })
    .filter(({ toB }) => isPlausible(toB));
  for (const guess of guesses) {
    for (const other of guesses) {
      const apart = Math.abs(other.partner[4] - guess.partner[4]) + Math.abs(other.partner[5] - guess.partner[5]);
      if (other !== guess && agrees(guess.toB, other, 0.12 * apart)) guess.support += 0.7 * other.weight;
    }
  }
  return guesses.filter(({ support }) => support >= MIN_SUPPORT).sort((x, y) => y.support - x.support);
}
