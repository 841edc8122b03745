import { least } from '../../../core/collections.ts';
import { centre, type Box } from '../../../core/geometry.ts';
import { ROTATIONS, turnBox, type Rotation } from '../page/boxes.ts';

export interface Orientation {
  /** The clockwise quarter turn that sets the text upright, and the further angle, in radians, that levels it. */
  turn: Rotation;
  skew: number;
}

const MAX_SKEW = 0.05;
const SKEW_STEP = 0.001;
/** How much better another turn must fit than none. Chinese and Japanese fit every turn alike. */
const UPRIGHT_BIAS = 1.3;

/** Letters line up along their feet more exactly than along any other edge, and only when the page is level. */
export function orientationOf(letters: Box[], letterHeight: number): Orientation {
  const trials = ROTATIONS.flatMap((turn) => {
    const feet = letters.map((letter) => turnBox(letter, 0, turn)).map((box) => [centre(box)[0], box[3]]);
    const steps = Math.round(MAX_SKEW / SKEW_STEP);
    return Array.from({ length: 2 * steps + 1 }, (_, i) => {
      const skew = (i - steps) * SKEW_STEP;
      const fit = alignment(feet, skew, letterHeight / 6) * (turn ? 1 : UPRIGHT_BIAS);
      return { turn, skew, cost: -fit * (1 - Math.abs(skew)) };
    });
  });
  return least(trials, ({ cost }) => cost) ?? { turn: 0, skew: 0 };
}

const BINS = 8192;

/** How many pairs of points fall in one band, when the page is turned by `skew`. */
function alignment(points: number[][], skew: number, band: number): number {
  const counts = new Float32Array(BINS);
  for (const [x, y] of points) {
    const at = (y + x * skew) / band + BINS / 2;
    const bin = Math.floor(at);
    counts[bin] += bin + 1 - at;
    counts[bin + 1] += at - bin;
  }
  let pairs = 0;
  for (let bin = 1; bin < BINS; bin++) pairs += (counts[bin - 1] + counts[bin]) ** 2;
  return pairs;
}
