import { findMarkers, namedLetters, type Marker } from './caption-markers.ts';
import { NUMERAL_SERIES } from '../unlettered/numerals.ts';

/** A full stop that ends no abbreviation, before something that can begin a sentence. */
const SENTENCE_END = /(?<!\b(?:[Ff]igs?|vs|al|e\.g|i\.e|[Nn]o|ca|spp?|cf))[.!?] (?=\P{Ll})/gu;
const CONJUNCTION = '(?:and|or|versus|vs\\.?)';
const LOOSE_ENDS = new RegExp(`^(?:[\\s,;:.)–—-]|${CONJUNCTION} )+|(?:[\\s,;:([]| ${CONJUNCTION})+$`, 'gu');
const AFTER_TRAILING_MARKER = new RegExp(`^(?:[,;.)]| ${CONJUNCTION}\\b|$)`);
const CAPITALISED = /^ \p{Lu}\p{Ll}|^ \p{Lu}+[- ]\p{L}/u;
const LEADS_ON =
  /\b(?:of|in|on|for|with|by|from|to|at|the|and|or|between|after|against|under|either|(?:us|show|contain|includ)ing) $/;

/** Each named letter's part of the caption, keyed as printed and in alphabetical order. */
export function splitCaption(caption: string): Map<string, string> {
  const markers = findMarkers(caption);
  const parts = new Map(namedLetters(markers).map((letter) => [letter, [] as string[]]));
  const give = (letters: string[], text: string) => letters.forEach((letter) => parts.get(letter)?.push(tidy(text)));
  const untold = (letter: string) => parts.get(letter)?.length === 0;

  // The letters that last opened a sentence own what follows, until others do.
  let owners: string[] = [];
  for (const [start, end] of sentences(caption, markers)) {
    const within = markers.filter((marker) => marker.start >= start && marker.end <= end);
    const opens = within[0]?.start === start;
    const named = within.map(({ letters }) => letters);
    const detailsGroup = !opens && owners.length > 1 && named.flat().every((letter) => owners.includes(letter));
    // Any other mention of a letter, as in "the cells of (A)", is a reference and stays in the text.
    const isNew = (letter: string, i: number) =>
      untold(letter) && named.slice(0, i).every((earlier) => earlier.join() !== letter);
    const trails = (marker: Marker) => AFTER_TRAILING_MARKER.test(caption.slice(marker.end, end));
    // So is each in "(A, B) Liver (A) and kidney (B)", where the letters stand both before and after their text.
    const members = opens ? within.slice(1).filter(({ letters }) => letters.every((it) => named[0].includes(it))) : [];
    const references = members.some(trails) ? members : [];
    const own = within
      .filter(({ letters }, i) => (opens && i === 0) || detailsGroup || letters.some((letter) => isNew(letter, i)))
      .filter((marker) => !references.includes(marker));
    if (own.length === 0) {
      give(owners, caption.slice(start, end));
      continue;
    }
    const stretches = [start, ...own.map((marker) => marker.end)].map((from, i) =>
      caption.slice(from, own[i]?.start ?? end),
    );
    const trailing = !opens && own.some(trails);
    own.forEach(({ letters }, i) => {
      // "CT (a) and MRI (b) of the head" shares its end; "Weight of (A) liver and (B) kidney" its start.
      const shared = stretches[own.length].replace(/^[,;]/, '');
      give(letters, trailing ? tidy(stretches[i]) + shared : stretches[0] + tidy(stretches[i + 1]));
    });
    // After a list within a sentence, the caption's closing remarks belong to no one panel.
    const isInterrupted = !trailing && !detailsGroup && [...parts.keys()].some(untold);
    if (opens || isInterrupted) owners = own[own.length - 1].letters;
    else if (!detailsGroup) owners = [];
  }
  return new Map([...parts].map(([letter, texts]) => [letter, closeBracket(texts.filter(Boolean).join(' '))]));
}

/** For each panel label, its part of the caption. */
export function panelCaptions(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const series = NUMERAL_SERIES.find(
    (numerals) => labels.length > 1 && labels.every((label) => numerals.includes(label ?? '')),
  );
  if (caption && series) return numberedCaptions(caption, labels, series);
  const parts = splitCaption(caption ?? '');
  return labels.map((label) => (label && (parts.get(label.toUpperCase()) ?? parts.get(label.toLowerCase()))) || null);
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

function sentences(caption: string, markers: Marker[]): [start: number, end: number][] {
  const stops = [...caption.matchAll(SENTENCE_END)]
    .map(({ index }) => index + 2)
    .filter((at) => !markers.some(({ start, end }) => start < at && at <= end + 1));
  const starts = new Set([0, ...stops]);
  markers.forEach(({ start, end }, i) => {
    const before = caption.slice(Math.max(0, start - 20), start);
    // Later markers of a sentence are items of its list, and share its opening.
    const isFirst = i === 0 || stops.some((at) => markers[i - 1].end < at && at <= start);
    const lostItsStop = CAPITALISED.test(caption.slice(end)) && !LEADS_ON.test(before);
    if (/[.:] ?$/.test(before) || (isFirst && (/; ?$/.test(before) || lostItsStop))) starts.add(start);
  });
  return [...starts].sort((a, b) => a - b).map((start, i, all) => [start, all[i + 1] ?? caption.length]);
}

const tidy = (text: string): string => text.replace(LOOSE_ENDS, '');

/** The marker in "(systolic; B)" takes the closing bracket with it. */
const closeBracket = (text: string): string => text.replace(/(\([^().]+)(\.?)$/, '$1)$2');
