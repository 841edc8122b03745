import { NUMERAL_SERIES } from '../unlettered/numerals.ts';
import { findMarkers, namedLetters, type Marker } from './caption-markers.ts';
import { endsItem, leadingItems, tidy, trailingItems } from './list-items.ts';
import { remarkedLetters } from './remarks.ts';
import { sentences } from './sentences.ts';

type Owners = Pick<Marker, 'letters' | 'parts'>;
/** A sentence, or an item of its list, and whose it is. */
type Piece = Owners & { text: string };

const everyoneIn = (markers: Marker[]): Owners =>
  markers.length === 1 ? markers[0] : { letters: namedLetters(markers) };

function piecesOf(caption: string): Piece[] {
  const markers = findMarkers(caption);
  const all = namedLetters(markers);
  const pieces: Piece[] = [];
  const give = ({ letters, parts }: Owners, text: string) => pieces.push({ letters, parts, text: tidy(text) });
  const untold = (letter: string) => pieces.every(({ letters }) => !letters.includes(letter));

  // The letters that were last described own what follows, until others are.
  let owners: Owners = { letters: [] };
  const spans = sentences(caption, markers);
  const openers = markers.filter((marker) => spans.some(([start]) => start === marker.start));
  for (const [start, end] of spans) {
    const sentence = caption.slice(start, end);
    const within = markers.filter((marker) => marker.start >= start && marker.end <= end);
    const opens = within[0]?.start === start;
    const remarked = opens || all.length === 0 ? null : remarkedLetters(sentence, all);
    if (remarked && !remarked.some(untold)) {
      give({ letters: remarked }, sentence);
      continue;
    }
    const among = (group: Owners) => (marker: Marker) => marker.letters.every((it) => group.letters.includes(it));
    const detailsGroup = !opens && owners.letters.length > 1 && within.every(among(owners));
    // Any other mention of a letter, as in "the cells of (A)" or "counted in (C)", is a reference and stays in the text.
    const isToCome = (letter: string) => openers.some((it) => it.start >= end && it.letters.includes(letter));
    const isNew = (letter: string, i: number) =>
      untold(letter) && !isToCome(letter) && within.slice(0, i).every((earlier) => earlier.letters.join() !== letter);
    const trails = (marker: Marker) => endsItem(caption.slice(marker.end, end));
    // So is each in "(A, B) Liver (A) and kidney (B)", where the letters stand both before and after their text.
    const members = opens ? within.slice(1).filter(among(within[0])) : [];
    const references = members.some(trails) ? members : [];
    const own = within
      .filter(({ letters }, i) => (opens && i === 0) || detailsGroup || letters.some((letter) => isNew(letter, i)))
      .filter((marker) => !references.includes(marker));
    if (own.length === 0) {
      give(owners, sentence);
      continue;
    }
    const stretches = [start, ...own.map((marker) => marker.end)].map((from, i) =>
      caption.slice(from, own[i]?.start ?? end),
    );
    const trailing = !opens && own.some(trails);
    // Where the sentence names a letter twice, it crosses two lists, and no part of it stands alone.
    const crosses =
      new Set(within.flatMap(({ letters }) => letters)).size < within.flatMap(({ letters }) => letters).length;
    const items = trailing ? (crosses ? null : trailingItems(stretches)) : leadingItems(stretches);
    if (items) own.forEach((marker, i) => give(marker, items[i]));
    else give(everyoneIn(own), sentence);
    if (opens) owners = own[own.length - 1];
    else if (!detailsGroup) owners = everyoneIn(own);
  }
  return pieces;
}

/** The marker in "(systolic; B)" takes the closing bracket with it. */
const joined = (pieces: Piece[]): string =>
  pieces
    .filter(({ text }) => text)
    .map(({ text }) => text.replace(/(\([^().]+)(\.?)$/, '$1)$2'))
    .map((text, i, all) => (i < all.length - 1 && !/[.!?]$/.test(text) ? `${text}.` : text))
    .join(' ');

/** Each named letter's part of the caption, keyed as printed and in alphabetical order. */
export function splitCaption(caption: string): Map<string, string> {
  const pieces = piecesOf(caption);
  const letters = [...new Set(pieces.flatMap((piece) => piece.letters))].sort();
  return new Map(letters.map((letter) => [letter, joined(pieces.filter((piece) => piece.letters.includes(letter)))]));
}

/** "A’’", "a″" and "A′′" are one label, as are "a(i)", "a-i" and "ai". */
const plainLabel = (label: string): string =>
  label
    .normalize('NFKC')
    .replace(/['’]/g, '′')
    .replace(/[()\s-]/g, '')
    .toLowerCase();

/** A figure is composed again before each of its stages, always with the same caption. */
let last: { caption: string | null; pieces: Piece[] } = { caption: null, pieces: [] };

/** For each panel label, its part of the caption. A1, A′ and a(i) get what is said of them and of their letter. */
export function panelCaptions(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const series = NUMERAL_SERIES.find(
    (numerals) => labels.length > 1 && labels.every((label) => numerals.includes(label ?? '')),
  );
  if (caption && series) return numberedCaptions(caption, labels, series);
  if (last.caption !== caption) last = { caption, pieces: piecesOf(caption ?? '') };
  const { pieces } = last;
  const plain = labels.map((label) => plainLabel(label ?? ''));
  return plain.map((label) => {
    const isAnothers = (part: string) => part !== label && plain.includes(part);
    const own = pieces.filter(({ letters, parts }) => {
      const isLetters = letters.some((letter) => letter.toLowerCase() === label[0]);
      return isLetters && !parts?.map(plainLabel).every(isAnothers);
    });
    const siblings = plain.filter((other) => other[0] === label[0]).map((other) => other.slice(1));
    return withoutSiblings(joined(own), label.slice(1), siblings) || null;
  });
}

/** Of "Mice. (i) Liver. (ii) Skin.", keeps the opening and one numeral's part. */
function withoutSiblings(text: string, numeral: string, siblings: string[]): string {
  const series = NUMERAL_SERIES.find((numerals) => siblings.every((sibling) => numerals.includes(sibling)));
  const part = series && numberedCaptions(text, siblings, series)[siblings.indexOf(numeral)];
  if (!part) return text;
  const opening = new RegExp(String.raw`^.*?[.:] (?=\(?${series[0]}\))`).exec(text)?.[0] ?? '';
  return opening + part;
}

/** Splits the caption as if its bracketed numerals were letters. */
function numberedCaptions(caption: string, labels: (string | null)[], series: string[]): (string | null)[] {
  const asLetter = (numeral: string | null) =>
    labels.includes(numeral) ? String.fromCharCode('A'.charCodeAt(0) + series.indexOf(numeral ?? '')) : null;
  const lettered = caption.replace(/(?<=^|[ (])(?<!\([^()]+ )\w+(?:(?:[-–]|, ?| and )\w+)*(?=\))/g, (list) =>
    list.replace(/\w+/g, (word) => asLetter(word) ?? word),
  );
  const parts = splitCaption(lettered);
  return labels.map((label) => parts.get(asLetter(label) ?? '') || null);
}
