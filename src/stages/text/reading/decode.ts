/** From the recogniser's looks at a line to its text, confidence and word boxes. */
import { mapQuad, quadOf } from '../../../core/geometry.ts';
import type { TextLine, Word } from '../../../record/schema.ts';
import { likelySpellings, probabilityOf, type Spelling } from './ctc.ts';
import { favourOf, favourOfNext, withVersus } from './letter-model.ts';
import type { LineImage } from './line-image.ts';
import { lineOf } from '../lines.ts';
import { LAYOUT, type View } from './recognise.ts';

/** In standard deviations above the line's mean. */
const INK = 1;

function likelihood(text: string, views: View[]): number {
  return views.reduce((product, { frames }) => product * probabilityOf(text, frames) ** (1 / views.length), 1);
}

/** A doubted line is decoded up to three times. */
const searched = new WeakMap<View, Spelling[]>();

const spellingsOf = (view: View): Spelling[] =>
  searched.get(view) ?? searched.set(view, likelySpellings(view.frames, favourOfNext)).get(view)!;

/** Null where the recogniser sees no text. `echoOf` weighs a text by what else the figure says. */
export function decode(views: View[], echoOf: (text: string) => number = () => 1): TextLine | null {
  const spellings = views.flatMap((view) =>
    spellingsOf(view).flatMap(({ text, starts }) => [withVersus(text), text].map((text) => ({ text, starts, view }))),
  );
  const rivals = [...new Map(spellings.map((spelling) => [spelling.text, spelling])).values()]
    .map((spelling, _, all) => {
      const seen = likelihood(spelling.text, views);
      return { spelling, seen, worth: all.length > 1 ? seen * favourOf(spelling.text) * echoOf(spelling.text) : seen };
    })
    .sort((a, b) => b.worth - a.worth);
  const [best] = rivals;
  const words = wordsOf(best.spelling, best.spelling.view);
  if (words.length === 0) return null;
  // The letter model shares out anew only the probability that the rivals hold between them.
  const total = (key: 'seen' | 'worth') => rivals.reduce((sum, rival) => sum + rival[key], 0);
  return lineOf(words, Math.min(1, (best.worth / total('worth')) * total('seen') || 0), 'ocr');
}

function wordsOf({ text, starts }: Spelling, { image, frames }: View): Word[] {
  const columnOf = (character: number) => Math.round(((starts[character] + 0.5) * image.width) / frames.length);
  const found = [...text.matchAll(/\S+/g)];
  const gaps = found.slice(1).flatMap(({ index }, i) => {
    const previous = found[i];
    return widestGap(image, columnOf(previous.index + previous[0].length - 1), columnOf(index));
  });
  const edges = [LAYOUT.endMargin, ...gaps, image.width - LAYOUT.endMargin];
  const top = (LAYOUT.height - LAYOUT.inkHeight) / 2;
  return found.map(([word], i) => ({
    text: word,
    quad: mapQuad(image.toPicture, quadOf([edges[2 * i], top, edges[2 * i + 1], top + LAYOUT.inkHeight])),
  }));
}

/** The widest run of columns without ink between two characters, whose frames give their places only roughly. */
function widestGap({ values, width, height }: LineImage, from: number, to: number): [number, number] {
  let widest: [number, number] = [(from + to) / 2, (from + to) / 2];
  for (let x = from, start = from; x < to; x++) {
    let inked = false;
    for (let y = height / 4; y < (5 * height) / 6 && !inked; y++) inked = values[y * width + x] > INK;
    if (inked) start = x + 1;
    else if (x + 1 - start > widest[1] - widest[0]) widest = [start, x + 1];
  }
  return widest;
}
