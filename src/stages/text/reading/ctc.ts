/** Decodes the recogniser's output: for each frame, the probabilities of the blank and of each character. */
import alphabet from './alphabet.json' with { type: 'json' };

const BLANK = 0;
const CHARACTERS = ['', ...alphabet];
export const CLASS_COUNT = CHARACTERS.length;

/** Most classes lie far below a frame's best, and share one probability that needs no exponential. */
const FLOOR_NATS = 14;
const FLOOR = Math.exp(-FLOOR_NATS);
/** Most frames lie between characters. Those whose blank leads by this much share one frame. */
const SURE_NATS = 9;
const SURE_BLANK = new Float32Array(CLASS_COUNT).fill(FLOOR).fill(1, BLANK, BLANK + 1);
const BEAM_WIDTH = 8;
/** A class less likely than this in a frame, and a text this far behind the best, are not followed. */
const LEAST_CANDIDATE = 0.003;
const LEAST_RIVAL = 0.002;

export type Frames = Float32Array[];

/** Overwrites `logits`. */
export function toFrames(logits: Float32Array): Frames {
  const frames: Frames = [];
  for (let start = 0; start < logits.length; start += CLASS_COUNT) {
    let rival = -Infinity;
    for (let k = 1; k < CLASS_COUNT; k++) if (logits[start + k] > rival) rival = logits[start + k];
    const blank = logits[start + BLANK];
    const isBlank = blank > rival + SURE_NATS;
    frames.push(isBlank ? SURE_BLANK : softmax(logits.subarray(start, start + CLASS_COUNT), Math.max(blank, rival)));
  }
  return frames;
}

/** In place. */
function softmax(frame: Float32Array, top: number): Float32Array {
  let sum = 0;
  for (let k = 0; k < CLASS_COUNT; k++)
    sum += frame[k] = frame[k] < top - FLOOR_NATS ? FLOOR : Math.exp(frame[k] - top);
  for (let k = 0; k < CLASS_COUNT; k++) frame[k] /= sum;
  return frame;
}

export interface Spelling {
  text: string;
  /** The frame at which each character starts. */
  starts: number[];
}

interface Prefix extends Spelling {
  prior: number;
  /** The probabilities of the frames so far, ending in a blank and in the last character. */
  closed: number;
  open: number;
}

/** The likeliest texts, best first, by prefix beam search. `favour` weighs a character after those before it. */
export function likelySpellings(frames: Frames, favour: (before: string, next: string) => number): Spelling[] {
  const worth = ({ closed, open, prior }: Prefix) => (closed + open) * prior;
  let beam: Prefix[] = [{ text: '', starts: [], prior: 1, closed: 1, open: 0 }];
  frames.forEach((frame, t) => {
    if (frame[BLANK] > 1 - LEAST_CANDIDATE) {
      for (const prefix of beam) [prefix.closed, prefix.open] = [prefix.closed + prefix.open, 0];
      return;
    }
    const next = new Map(beam.map((prefix) => [prefix.text, { ...prefix, closed: 0, open: 0 }]));
    for (let k = 0; k < CLASS_COUNT; k++) {
      if (frame[k] < LEAST_CANDIDATE) continue;
      for (const { text, starts, prior, closed, open } of beam) {
        const [same, character] = [next.get(text)!, CHARACTERS[k]];
        if (k === BLANK) {
          same.closed += (closed + open) * frame[k];
          continue;
        }
        const repeats = text.endsWith(character);
        if (repeats) same.open += open * frame[k];
        const gained = (repeats ? closed : closed + open) * frame[k];
        const known = next.get(text + character);
        const longer = known ?? {
          text: text + character,
          starts,
          prior: prior * favour(text, character),
          closed: 0,
          open: 0,
        };
        if (gained >= longer.closed + longer.open) longer.starts = [...starts, t];
        longer.open += gained;
        next.set(longer.text, longer);
      }
    }
    const ranked = [...next.values()].sort((a, b) => worth(b) - worth(a));
    beam = ranked.slice(0, BEAM_WIDTH).filter((prefix) => worth(prefix) >= LEAST_RIVAL * worth(ranked[0]));
  });
  return beam.map(({ text, starts }) => ({ text, starts }));
}

/** The probability of `text`, summed over all its alignments to the frames. */
export function probabilityOf(text: string, frames: Frames): number {
  const states = [BLANK, ...[...text].flatMap((character) => [CHARACTERS.indexOf(character), BLANK])];
  if (states.includes(-1)) return 0;
  const reached = new Float64Array(states.length);
  reached[0] = 1;
  for (const frame of frames.filter((frame, t) => frame !== SURE_BLANK || frames[t - 1] !== SURE_BLANK)) {
    for (let s = states.length - 1; s >= 0; s--) {
      const skipping = s > 1 && states[s] !== states[s - 2] ? reached[s - 2] : 0;
      reached[s] = (reached[s] + (s > 0 ? reached[s - 1] : 0) + skipping) * frame[states[s]];
    }
  }
  return Math.min(1, reached[states.length - 1] + (reached[states.length - 2] ?? 0));
}
