/** Words gathered into phrases, and phrases into the lines on which they stand. */
import { centre, height, overlapY, union, type Box } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { Word } from './material.ts';

export interface Phrase {
  words: Word[];
  text: string;
  box: Box;
  /** The height of its middle, whatever superscripts it has. */
  y: number;
  size: number;
  font: string;
}

/** Phrases that are level with each other, from left to right. */
export interface Band {
  phrases: Phrase[];
  box: Box;
  y: number;
  size: number;
}

/** In ems: the narrowest space between words, and how far the middles of one line's phrases may differ. */
const SPACE = 0.12;
const LEVEL = 0.36;

export function phraseOf(words: Word[]): Phrase {
  const size = Math.max(...words.map((word) => word.size));
  const plain = words.filter(({ box }) => Math.abs(height(box) / size - 1) < 0.1);
  const main = words.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const isSpaced = (i: number): boolean => i > 0 && words[i].box[0] - words[i - 1].box[2] > (SPACE * size) / 3;
  return {
    words,
    text: words.map(({ text }, i) => (isSpaced(i) ? ` ${text}` : text)).join(''),
    box: union(words.map(({ box }) => box)),
    y: median((plain.length ? plain : [main]).map(({ box }) => centre(box)[1])),
    size,
    font: main.font,
  };
}

/** Joins the words that are less than `gap` ems apart, and have no bar between them. */
export function phrasesOf(words: Word[], gap: number, bars: Box[]): Phrase[] {
  const done: Word[][] = [];
  const open: Word[][] = [];
  for (const word of words.toSorted((a, b) => a.box[0] - b.box[0])) {
    let best: Word[] | undefined;
    let bestShare = 0.45;
    let reachable = 0;
    for (const phrase of open) {
      const last = phrase[phrase.length - 1];
      const space = word.box[0] - last.box[2];
      if (space > 3 * gap * last.size) done.push(phrase);
      else open[reachable++] = phrase;
      const share = overlapY(last.box, word.box) / Math.min(height(last.box), height(word.box));
      if (share <= bestShare || space >= gap * Math.max(last.size, word.size)) continue;
      if (bars.some((bar) => standsBetween(bar, last.box, word.box))) continue;
      best = phrase;
      bestShare = share;
    }
    open.length = reachable;
    if (best) best.push(word);
    else open.push([word]);
  }
  return [...done, ...open].map(phraseOf);
}

export const standsBetween = (bar: Box, left: Box, right: Box): boolean =>
  bar[2] > left[2] - 0.5 && bar[0] < right[0] + 0.5 && overlapY(bar, right) > 0.7 * height(right);

/** From the top down. */
export function bandsOf(phrases: Phrase[]): Band[] {
  const rows: Phrase[][] = [];
  for (const phrase of phrases.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && phrase.y - row[row.length >> 1].y < LEVEL * Math.max(phrase.size, row[0].size)) row.push(phrase);
    else rows.push([phrase]);
  }
  return rows.map((row) => ({
    y: row[row.length >> 1].y,
    size: median(row.map(({ size }) => size)),
    box: union(row.map(({ box }) => box)),
    phrases: row.sort((a, b) => a.box[0] - b.box[0]),
  }));
}

export const textOf = ({ phrases }: Band): string => phrases.map(({ text }) => text).join(' ');
