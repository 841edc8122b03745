/** Decodes the recogniser's output: for each frame, the probabilities of the blank and of each character. */
import alphabet from './alphabet.json';

const BLANK = 0;
const CHARACTERS = ['', ...alphabet];
export const CLASS_COUNT = CHARACTERS.length;

export type Frames = Float32Array[];

export interface Glyph {
  character: string;
  frame: number;
}

export function toFrames(logits: Float32Array): Frames {
  return Array.from({ length: logits.length / CLASS_COUNT }, (_, t) => {
    const frame = logits.slice(t * CLASS_COUNT, (t + 1) * CLASS_COUNT);
    const top = frame[strongest(frame)];
    let sum = 0;
    for (let k = 0; k < CLASS_COUNT; k++) sum += frame[k] = Math.exp(frame[k] - top);
    for (let k = 0; k < CLASS_COUNT; k++) frame[k] /= sum;
    return frame;
  });
}

/** The likeliest class of each frame, less blanks and repeats. */
export function bestPath(frames: Frames): Glyph[] {
  const classes = frames.map(strongest);
  return classes.flatMap((k, frame) =>
    k === BLANK || k === classes[frame - 1] ? [] : { character: CHARACTERS[k], frame },
  );
}

/** The probability of `text`, summed over all its alignments to the frames. */
export function probabilityOf(text: string, frames: Frames): number {
  const states = [BLANK, ...[...text].flatMap((character) => [CHARACTERS.indexOf(character), BLANK])];
  if (states.includes(-1)) return 0;
  const reached = new Float64Array(states.length);
  reached[0] = 1;
  for (const frame of frames) {
    for (let s = states.length - 1; s >= 0; s--) {
      const skipping = s > 1 && states[s] !== states[s - 2] ? reached[s - 2] : 0;
      reached[s] = (reached[s] + (s > 0 ? reached[s - 1] : 0) + skipping) * frame[states[s]];
    }
  }
  return Math.min(1, reached[states.length - 1] + (reached[states.length - 2] ?? 0));
}

function strongest(frame: Float32Array): number {
  let best = 0;
  for (let k = 1; k < frame.length; k++) if (frame[k] > frame[best]) best = k;
  return best;
}
