import { findMarkers, namedLetters, type Marker } from './caption-markers';

/** A full stop that ends no abbreviation, before something that can begin a sentence. */
const SENTENCE_END = /(?<!\b(?:[Ff]igs?|vs|al|e\.g|i\.e|[Nn]o|ca|spp?|cf))[.!?] (?=\P{Ll})/gu;
const CONJUNCTION = '(?:and|or|versus|vs\\.?)';
const LOOSE_ENDS = new RegExp(`^(?:[\\s,;:.)–—-]|${CONJUNCTION} )+|(?:[\\s,;:(]| ${CONJUNCTION})+$`, 'gu');
const AFTER_TRAILING_MARKER = new RegExp(`^(?:[,;.)]| ${CONJUNCTION}\\b|$)`);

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
    const own = within.filter(
      ({ letters }, i) => (opens && i === 0) || detailsGroup || letters.some((letter) => isNew(letter, i)),
    );
    if (own.length === 0) {
      give(owners, caption.slice(start, end));
      continue;
    }
    const stretches = [start, ...own.map((marker) => marker.end)].map((from, i) =>
      caption.slice(from, own[i]?.start ?? end),
    );
    const trailing = !opens && own.some((marker) => AFTER_TRAILING_MARKER.test(caption.slice(marker.end, end)));
    own.forEach(({ letters }, i) => {
      // "CT (a) and MRI (b) of the head" shares its end; "Weight of (A) liver and (B) kidney" its start.
      const shared = stretches[own.length].replace(/^[,;]/, '');
      give(letters, trailing ? tidy(stretches[i]) + shared : stretches[0] + tidy(stretches[i + 1]));
    });
    if (opens) owners = own[own.length - 1].letters;
    else if (!detailsGroup) owners = [];
  }
  return new Map([...parts].map(([letter, texts]) => [letter, texts.filter(Boolean).join(' ')]));
}

/** For each panel label, its part of the caption. */
export function panelCaptions(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const parts = splitCaption(caption ?? '');
  return labels.map((label) => (label && (parts.get(label.toUpperCase()) ?? parts.get(label.toLowerCase()))) || null);
}

function sentences(caption: string, markers: Marker[]): [start: number, end: number][] {
  const starts = new Set([
    0,
    ...[...caption.matchAll(SENTENCE_END)]
      .map(({ index }) => index + 2)
      .filter((at) => !markers.some(({ start, end }) => start < at && at <= end + 1)),
    ...markers.map(({ start }) => start).filter((at) => /[.:;] ?$/.test(caption.slice(Math.max(0, at - 2), at))),
  ]);
  return [...starts].sort((a, b) => a - b).map((start, i, all) => [start, all[i + 1] ?? caption.length]);
}

const tidy = (text: string): string => text.replace(LOOSE_ENDS, '');
