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
/** After a letter, this makes it a mark of significance: "a = p < 0.05". */
const FOOTNOTE = /^[ ,:=]*(?:[pP] ?(?:value )?[<≤=]|(?:statistically )?significant(?:ly)? differen)/;
/** Markers with only this between them are one: "(a) and (b)", "(c)–(e)". */
const JOINT = /^(?: ?[-–—−‐,&] ?|,? (?:and|to) )$/;
const LONGEST_LOOSE_RANGE = 4;
/** From here on, the letters of a reaction scheme name its steps. */
const REACTION_STEPS =
  /\b(?:rea(?:gents?|ctants?) (?:and|&) (?:reaction )?(?:conditions|reagents)|(?:reaction conditions|reagents):).*/is;
const CLAUSE_START = String.raw`(?<=^|[.:;!?)] )`;
/** Bold type is lost in plain text, so within a sentence "a" is the article unless it is the last before "b". */
const BARE_IN_SENTENCE = String.raw`(?:${CLAUSE_START}|(?<=[\p{L},] )(?!a (?!(?:(?! a |\. ).){0,300} b[ ,])))`;

/** The letter that closes a remark in brackets: "(systolic pressure; B)". */
const AFTER_REMARK = String.raw`[,;] (?<=\([^(),;]{1,30}[^\s(),;]{2}[,;] )(?=\p{L}\))`;

/** From the least ambiguous to the most. */
function styles(letter: string): RegExp[] {
  const item = String.raw`${letter}(?:[′'’″]+|\d|-?i{1,3})?`;
  const list = String.raw`(${item}(?:(?: ?[-–—−‐,&+/] ?|,? (?:and|to|e|y|und|et) )${item})*)`;
  return [
    String.raw`(?:(?<!\p{L})[([] ?(?:[Pp]anels? )?|${AFTER_REMARK})${list} ?(?:[)\]]|[,;:] [^()]{2,30}\))`,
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
    const found = [...caption.replace(REACTION_STEPS, '').matchAll(style)]
      .filter(({ index }) => !REFERENCE.test(caption.slice(Math.max(0, index - 20), index)))
      .filter((match) => !FOOTNOTE.test(caption.slice(match.index + match[0].length)))
      .map((match) => ({ start: match.index, end: match.index + match[0].length, letters: spellOut(match[1]) }));
    const markers = joinNeighbours(caption, found).filter(followsOn);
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

/** A long range that starts after a gap is a name, such as the primers "(F-R)". */
function followsOn({ letters }: Marker, _: number, all: Marker[]): boolean {
  const before = String.fromCharCode(letters[0]?.charCodeAt(0) - 1);
  return letters.length <= LONGEST_LOOSE_RANGE || /a/i.test(letters[0]) || namedLetters(all).includes(before);
}

function joinNeighbours(caption: string, markers: Marker[]): Marker[] {
  const joined: Marker[] = [];
  for (const marker of markers) {
    const last = joined.at(-1);
    const joint = last ? caption.slice(last.end, marker.start) : '';
    if (last && JOINT.test(joint)) {
      const bridged = spellOut(last.letters[last.letters.length - 1] + joint + marker.letters[0]);
      last.letters = [...new Set([...last.letters, ...bridged, ...marker.letters])];
      last.end = marker.end;
    } else joined.push({ ...marker });
  }
  return joined;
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
