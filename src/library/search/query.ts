/** Turns what the user typed into patterns over folded text. */
import type { Quad } from '../../core/geometry.ts';
import type { TextLine } from '../../record/schema.ts';
import { fold, piecesOf } from './fold.ts';

/** Letters that a reader takes for one another. Two different digits never match, so IL-6 is not IL-8. */
const LOOK_ALIKES: Record<string, string> = { i: 'l1', l: 'i1', o: '0', s: '5', 0: 'o', 1: 'il', 5: 's' };
/** Shorter names differ by one letter too often ("ERK", "ERF") for a wrong letter to be forgiven. */
const MIN_LETTERS_FOR_SLIP = 5;
/** Folded Greek letters. At the end of a name they tell isoforms apart ("PPARa", "PPARg"), and are no slip. */
const ISOFORM_LETTERS = 'abgdezk';
/** Keeps the patterns small when a whole paragraph is pasted. */
const MAX_QUERY_CHARACTERS = 200;

export interface Term {
  exact: RegExp;
  /** For text that was read from a picture. */
  forgiving: RegExp;
}

/** Matches when every term of any one alternative does. */
export type Query = Term[][];

/** With `unfinished`, the last word also matches words that start with it. */
export function parseQuery(text: string, unfinished = false): Query {
  const alternatives: Word[][] = [[]];
  for (const [token] of text.slice(0, MAX_QUERY_CHARACTERS).matchAll(/["“„«][^"“”»]*["“”»]?|\S+/g)) {
    const pieces = fold(token).split(/[ -]/).filter(Boolean);
    // With nothing before it, "OR" is an odds ratio.
    if (/^(or|\|)$/i.test(token) && alternatives[0].length) alternatives.push([]);
    else if (pieces.length) alternatives.at(-1)?.push({ pieces, open: token.endsWith('*') });
  }
  const last = alternatives.flat().at(-1);
  if (last && unfinished) last.open = true;
  return alternatives.filter((words) => words.length).map(termsOf);
}

/** The stretches of `text` that some term matches, as start and end, in order and apart. */
export function rangesIn(text: string, query: Query, kind: keyof Term): [number, number][] {
  if (!query.length) return [];
  const pieces = piecesOf(text);
  const pieceAt = pieces.flatMap((piece) => Array<typeof piece>(piece.folded.length).fill(piece));
  const anyTerm = new RegExp(anyOf(query.flat().map((term) => term[kind].source)), 'g');
  const folded = pieces.map((piece) => piece.folded).join('');
  const ranges: [number, number][] = [];
  for (const { 0: match, index } of folded.matchAll(anyTerm)) {
    const start = Math.max(pieceAt[index].start, ranges.at(-1)?.[1] ?? 0);
    ranges.push([start, pieceAt[index + match.length - 1].end]);
  }
  return ranges;
}

export const mayHoldSlips = (line: TextLine): boolean => line.source === 'ocr' && !line.edited?.includes('text');

/** Where the line's matching words stand. */
export function hitQuads(line: TextLine, query: Query): Quad[] {
  const words = line.words.length ? line.words : [line];
  const ranges = rangesIn(words.map(({ text }) => text).join(' '), query, mayHoldSlips(line) ? 'forgiving' : 'exact');
  let next = 0;
  return words.flatMap(({ text, quad }) => {
    const [from, to] = [next, next + text.length];
    next = to + 1;
    return ranges.some(([start, end]) => start < to && end > from) ? [quad] : [];
  });
}

interface Word {
  pieces: string[];
  open: boolean;
}

/** A lone letter or number means little alone ("beta actin", "IL 6"), so it must stand beside a neighbour. */
function termsOf(words: Word[]): Term[] {
  const join = (a: Word, b: Word): Word => ({ pieces: [...a.pieces, ...b.pieces], open: b.open });
  const isLone = ({ pieces }: Word) => pieces.length === 1 && /^(.|\d+)$/u.test(pieces[0]);
  if (words.length === 2 && words.some(isLone)) return [termOf([join(words[0], words[1])])];
  return words.map((word, index) => {
    if (!isLone(word) || words.length === 1) return termOf([word]);
    const [before, after] = [words[index - 1], words[index + 1]];
    return termOf([before && join(before, word), after && join(word, after)].filter(Boolean));
  });
}

function termOf(spellings: Word[]): Term {
  const compile = (spell: (piece: string, word: Word) => string) =>
    new RegExp(`[ -]${anyOf(spellings.map((word) => patternOf(word, spell)))}`);
  return { exact: compile((piece) => joinCharacters([...piece], piece)), forgiving: compile(spellWithSlips) };
}

function patternOf(word: Word, spell: (piece: string, word: Word) => string): string {
  const { pieces, open } = word;
  const body = pieces.map((piece, index) => {
    const gap = isNumber(piece) && isNumber(pieces[index - 1] ?? '') ? '[ -]' : '[ -]?';
    return (index ? gap : '') + spell(piece, word);
  });
  const last = pieces[pieces.length - 1];
  if (open && !isNumber(last)) return body.join('');
  const plural = !isNumber(last) && last.length > 3 ? 's?' : '';
  return `${body.join('')}${plural}(?![^ \n-])`;
}

function spellWithSlips(piece: string, { pieces }: Word): string {
  // A bare number is taken as typed: "10" is no "lo".
  if (pieces.every(isNumber)) return piece;
  const characters = [...piece].map((character) => `[${character}${LOOK_ALIKES[character] ?? ''}]`);
  const whole = characters.join('-?');
  if (isNumber(piece) || characters.length < MIN_LETTERS_FOR_SLIP) return whole;
  const slipped = (index: number, instead: string) => characters.with(index, instead).join('');
  const inner = characters.slice(1, -1).map((_, index) => slipped(index + 1, '[a-z]?'));
  const last = ISOFORM_LETTERS.includes(piece.slice(-1)) ? [] : [slipped(-1, `-?[^${ISOFORM_LETTERS}\\d\\s-]`)];
  return anyOf([whole, slipped(0, '[a-z]'), ...inner, ...last]);
}

/** Folding may have cut the text's letters apart ("NF-κB") where the query has them together ("nfkb"). */
const joinCharacters = (characters: string[], piece: string): string => characters.join(isNumber(piece) ? '' : '-?');
const isNumber = (piece: string): boolean => /^[\p{N}⁻]/u.test(piece);
const anyOf = (patterns: string[]): string => `(?:${patterns.join('|')})`;
