/** Decodes the recogniser's output: for each frame, the probabilities of the blank and of each character. */
import alphabet from './alphabet.json' with { type: 'json' };

const BLANK = 0;
const CHARACTERS = ['', ...alphabet];
export const CLASS_COUNT = CHARACTERS.length;
const CLASSES = new Map(CHARACTERS.map((character, k) => [character, k]));

/** Most classes lie far below a frame's best, and share one probability that needs no exponential. */
const FLOOR_NATS = 14;
const FLOOR = Math.exp(-FLOOR_NATS);
/** Most frames lie between characters. Those whose blank leads by this much share one frame. */
const SURE_NATS = 9;
const BEAM_WIDTH = 8;
/** A class less likely than this in a frame, and a text this far behind the best, are not followed. */
const LEAST_CANDIDATE = 0.003;
const LEAST_RIVAL = 0.002;

interface Frame {
  probabilities: Float32Array;
  /** The classes that are worth following. */
  candidates: number[];
}

export type Frames = Frame[];

const SURE_BLANK = frameOf(new Float32Array(CLASS_COUNT).fill(FLOOR).fill(1, BLANK, BLANK + 1));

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
function softmax(frame: Float32Array, top: number): Frame {
  let sum = 0;
  for (let k = 0; k < CLASS_COUNT; k++)
    sum += frame[k] = frame[k] < top - FLOOR_NATS ? FLOOR : Math.exp(frame[k] - top);
  for (let k = 0; k < CLASS_COUNT; k++) frame[k] /= sum;
  return frameOf(frame);
}

export function frameOf(probabilities: Float32Array): Frame {
  const candidates: number[] = [];
  for (let k = 0; k < CLASS_COUNT; k++) if (probabilities[k] >= LEAST_CANDIDATE) candidates.push(k);
  return { probabilities, candidates };
}

export interface Spelling {
  text: string;
  /** The frame at which each character starts. */
  starts: number[];
}

/** Shared between prefixes, which mostly start alike. */
interface Starts {
  last: number;
  earlier?: Starts;
}

interface Prefix {
  text: string;
  starts?: Starts;
  prior: number;
  /** The probabilities of the frames so far, ending in a blank and in the last character. */
  closed: number;
  open: number;
}

type Favour = (before: string, next: string) => number;

const worthOf = ({ closed, open, prior }: Prefix): number => (closed + open) * prior;

/** The likeliest texts, best first, by prefix beam search. `favour` weighs a character after those before it. */
export function likelySpellings(frames: Frames, favour: Favour): Spelling[] {
  let beam: Prefix[] = [{ text: '', starts: undefined, prior: 1, closed: 1, open: 0 }];
  for (let t = 0; t < frames.length; t++) {
    if (frames[t].probabilities[BLANK] > 1 - LEAST_CANDIDATE) {
      for (const prefix of beam) {
        prefix.closed += prefix.open;
        prefix.open = 0;
      }
      continue;
    }
    const ranked = extended(beam, frames[t], t, favour).sort((a, b) => worthOf(b) - worthOf(a));
    beam = ranked.filter((prefix, rank) => rank < BEAM_WIDTH && worthOf(prefix) >= LEAST_RIVAL * worthOf(ranked[0]));
  }
  return beam.map(({ text, starts }) => ({ text, starts: listOf(starts) }));
}

function extended(beam: Prefix[], { probabilities, candidates }: Frame, t: number, favour: Favour): Prefix[] {
  const next = beam.map(({ text, starts, prior }): Prefix => ({ text, starts, prior, closed: 0, open: 0 }));
  for (const k of candidates) {
    const character = CHARACTERS[k];
    for (let i = 0; i < beam.length; i++) {
      const { text, starts, prior, closed, open } = beam[i];
      if (k === BLANK) {
        next[i].closed += (closed + open) * probabilities[k];
        continue;
      }
      const repeats = text.endsWith(character);
      if (repeats) next[i].open += open * probabilities[k];
      const gained = (repeats ? closed : closed + open) * probabilities[k];
      const spelt = text + character;
      const known = beam.findIndex((prefix) => prefix.text === spelt);
      if (known < 0) next.push({ text: spelt, starts, prior: prior * favour(text, character), closed: 0, open: 0 });
      const longer = next.at(known)!;
      if (gained >= longer.closed + longer.open) longer.starts = { last: t, earlier: starts };
      longer.open += gained;
    }
  }
  return next;
}

function listOf(starts?: Starts): number[] {
  const list: number[] = [];
  for (; starts; starts = starts.earlier) list.push(starts.last);
  return list.reverse();
}

/** The probability of `text`, summed over all its alignments to the frames. */
export function probabilityOf(text: string, frames: Frames): number {
  const states = [BLANK];
  for (const character of text) states.push(CLASSES.get(character) ?? -1, BLANK);
  if (states.includes(-1)) return 0;
  const reached = new Float64Array(states.length);
  reached[0] = 1;
  for (let t = 0; t < frames.length; t++) {
    if (t > 0 && frames[t] === SURE_BLANK && frames[t - 1] === SURE_BLANK) continue;
    const { probabilities } = frames[t];
    for (let s = states.length - 1; s >= 0; s--) {
      const skipping = s > 1 && states[s] !== states[s - 2] ? reached[s - 2] : 0;
      reached[s] = (reached[s] + (s > 0 ? reached[s - 1] : 0) + skipping) * probabilities[states[s]];
    }
  }
  return Math.min(1, reached[states.length - 1] + (reached[states.length - 2] ?? 0));
}
