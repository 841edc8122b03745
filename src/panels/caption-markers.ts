/** Finds where a caption names its panels: "(A)", "b)", "C.", "a,", "(B–D)", "(A, C)" or a bare "a". */

export interface Marker {
  /** Offsets in the caption. */
  start: number;
  end: number;
  /** As printed, with ranges spelt out. */
  letters: string[];
}

/** Before a letter, these words make it a reference to a panel or part of a name. */
const REFERENCE =
  /(?:\b(?:as|than|described|shown|data|those|that) (?:in|for)|\b(?:see|figs?|figures?|table|vitamin|cytochrome|chlorophyll)\.? ?S?\d*|\bpanels? from) ?$/i;
/** From here on, the letters of a reaction scheme name its steps. */
const REACTION_STEPS =
  /\b(?:rea(?:gents?|ctants?) (?:and|&) (?:reaction )?(?:conditions|reagents)|(?:reaction conditions|reagents):).*/is;
const CLAUSE_START = String.raw`(?<=^|[.:;!?)] )`;
/** Bold type is lost in plain text, so within a sentence "a" is the article unless it is the last before "b". */
const BARE_IN_SENTENCE = String.raw`(?:${CLAUSE_START}|(?<=[\p{L},] )(?!a (?!(?:(?! a |\. ).){0,300} b[ ,])))`;

/** From the least ambiguous to the most. */
function styles(letter: string): RegExp[] {
  const item = String.raw`${letter}(?:[′'’″]+|\d|-?i{1,3})?`;
  const list = String.raw`(${item}(?:(?: ?[-–—−‐,&+/] ?|,? (?:and|to|e|y|und|et) )${item})*)`;
  return [
    String.raw`(?<!\p{L})[([] ?(?:[Pp]anels? )?${list} ?(?:[)\]]|[,;:] [^()]{2,30}\))`,
    String.raw`(?<=^| )(?<!\([^()]{0,80})${list} ?\)`,
    String.raw`(?:${CLAUSE_START}|(?<=, ))${list} ?(?:[.:]|[-–—=] )(?! ?\d+\))`,
    String.raw`\b[Pp]anels? ${list}\b[:,.]?`,
    String.raw`${letter === '[a-z]' ? BARE_IN_SENTENCE : CLAUSE_START}${list},?(?= [^=<>])`,
  ].map((source) => new RegExp(source, 'gu'));
}

const [CAPITALS, SMALL_LETTERS] = ['[A-Z]', '[a-z]'].map(styles);

/** Empty unless the caption names at least A and B. */
export function findMarkers(caption: string): Marker[] {
  // Beside "(A)" and "(B)", small letters name bars, lanes or tiles.
  const outranked = longestRun(caption, CAPITALS.slice(0, 1)).length > 0;
  return longestRun(caption, outranked ? CAPITALS : CAPITALS.flatMap((style, i) => [style, SMALL_LETTERS[i]]));
}

/** The markers of the first style that names the longest run of letters from A. */
function longestRun(caption: string, candidates: RegExp[]): Marker[] {
  let best: Marker[] = [];
  for (const style of candidates) {
    const markers = [...caption.replace(REACTION_STEPS, '').matchAll(style)]
      .filter(({ index }) => !REFERENCE.test(caption.slice(Math.max(0, index - 20), index)))
      .map((match) => ({ start: match.index, end: match.index + match[0].length, letters: spellOut(match[1]) }));
    const run = runFromA(
      markers.flatMap(({ letters }) => letters),
      2,
    );
    if (run.length > Math.max(1, namedLetters(best).length)) {
      best = markers.filter(({ letters }) => letters.every((letter) => run.includes(letter)));
    }
  }
  return best;
}

/** Every letter that the markers name, in alphabetical order. */
export function namedLetters(markers: Marker[]): string[] {
  return [...new Set(markers.flatMap(({ letters }) => letters))].sort();
}

/** The start of the alphabet that `letters` cover. A gap of one is bridged where `bridge` more letters follow it. */
export function runFromA(letters: string[], bridge: 1 | 2): string[] {
  const first = letters[0] === letters[0]?.toLowerCase() ? 'a' : 'A';
  const alphabet = between(first, first === 'a' ? 'z' : 'Z');
  const has = (i: number) => letters.includes(alphabet[i]);
  let length = 0;
  while (has(length) || (has(length + 1) && has(length + bridge))) length++;
  return alphabet.slice(0, length);
}

function spellOut(list: string): string[] {
  const plain = list
    .replace(/(?<=\p{L})(?:[′'’″]+|\d|-?i{1,3})(?!\p{L})/gu, '')
    .replace(/(?<=\p{L},?) (?:and|e|y|und|et) /gu, ',');
  const ranges = [...plain.matchAll(/(\p{L})(?:(?: ?[-–—−‐] ?| to )(\p{L}))?/gu)];
  return [...new Set(ranges.flatMap(([, from, to]) => between(from, to ?? from)))];
}

function between(first: string, last: string): string[] {
  const start = first.charCodeAt(0);
  return Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, i) => String.fromCharCode(start + i));
}
