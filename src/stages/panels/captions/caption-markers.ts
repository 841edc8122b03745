/** Finds where a caption names its panels: "(A)", "b)", "C.", "a,", "(B–D)", "(A, C)" or a bare "a". */

export interface Marker {
  /** Offsets in the caption. */
  start: number;
  end: number;
  /** As printed, with ranges spelt out. */
  letters: string[];
  /** Where it names only parts of its letters: "A1", "A′". */
  parts?: string[];
}

/** Before a letter, these words make it a panel of another figure or part of a name. */
const REFERENCE =
  /(?:\b(?:as|than) (?:in|for)|\b(?:see|figs?|figures?|table|vitamin|cytochrome|chlorophyll)\.? ?S?\d*|\bpanels? from) ?$/i;
/** After a letter, this makes it a mark of significance: "a = p < 0.05". */
const FOOTNOTE = /^[ ,:=]*(?:[pP] ?(?:value )?[<≤=]|(?:statistically )?significant(?:ly)? differen)/;
/** Markers with only this between them are one: "(a) and (b)", "(c)–(e)". */
const JOINT = /^(?: ?[-–—−‐,&] ?|,? (?:and|to) )$/;
const LONGEST_LOOSE_RANGE = 4;
/** From here on, the letters of a reaction scheme name its steps. */
const REACTION_STEPS =
  /\b(?:rea(?:gents?|ctants?) (?:and|&) (?:reaction )?(?:conditions|reagents)|(?<![a-z] )reaction conditions:|reagents:).*/is;
const CLAUSE_START = String.raw`(?<=^|[.:;!?)] )`;
/** Bold type is lost in plain text, so within a sentence "a" is the article unless it is the last before "b". */
const BARE_IN_SENTENCE = String.raw`(?:${CLAUSE_START}|(?<=[\p{L},] )(?!a (?!(?:(?! a |\. ).){0,300} b[ ,])))`;

/** The letter that closes a remark in brackets: "(systolic pressure; B)". */
const AFTER_REMARK = String.raw`[,;] (?<=\([^(),;]{1,30}[^\s(),;]{2}[,;] )(?=\p{L}\))`;

const SUFFIX = String.raw`(?:[′'’″‴]+|\d|-?i{1,3})`;

/** The pattern of "a", "a–c" or "a, c and e", as one group. */
export function listOf(letter: string): string {
  const item = `${letter}${SUFFIX}?`;
  return String.raw`(${item}(?:(?: ?[-–—−‐,&+/] ?|,? (?:and|to|through|e|y|und|et) )${item})*)`;
}

/** From the least ambiguous to the most. */
function styles(letter: string): RegExp[] {
  const list = listOf(letter);
  return [
    String.raw`(?:(?<!\p{L})[([] ?(?:[Pp]anels? )?|${AFTER_REMARK})${list} ?(?:[)\]]|[,;:] [^()]{2,30}\))`,
    String.raw`(?<=^| )(?<!\([^()]{0,80})${list} ?\)`,
    String.raw`(?:${CLAUSE_START}|(?<=, )|(?<=\p{Ll} )(?=A: ))${list} ?(?:[.:]|[-–—=] )(?! ?\d+\))`,
    String.raw`\b[Pp]anels? ${list}\b[:,.]?`,
    String.raw`${letter === '[a-z]' ? BARE_IN_SENTENCE : CLAUSE_START}${list},?(?= [^=<>])`,
  ].map((source) => new RegExp(source, 'gu'));
}

const [CAPITALS, SMALL_LETTERS] = ['[A-Z]', '[a-z]'].map(styles);

/** Empty unless the caption names at least A and B. */
export function findMarkers(caption: string): Marker[] {
  const [capitals, small] = [CAPITALS, SMALL_LETTERS].map((all) => all.map((style) => markersIn(caption, style)));
  const openersOf = (markers: Marker[]) => markers.filter(({ start, end }) => opensSentence(caption, start, end));
  // Beside "(A)" and "(B)", small letters name bars, lanes or tiles, unless it is they that open the sentences.
  const smallLead = openersOf(small[0]).length > Math.max(1, openersOf(capitals[0]).length);
  if (smallLead) return longestRun(readingsOf(small, openersOf));
  const [first, second] = [capitals, small].map((found) => readingsOf(found, openersOf));
  return longestRun(longestRun([capitals[0]]).length > 0 ? first : first.flatMap((reading, i) => [reading, second[i]]));
}

/**
 * Each style alone and with the letters in brackets, since a journal that opens sentences with "a," brackets the letters
 * within them: "a,b, Liver (a) and skin (b). c, Bone." Last come the openers of all styles together.
 */
function readingsOf([bracketed, ...others]: Marker[][], openersOf: (markers: Marker[]) => Marker[]): Marker[][] {
  const mixed = others.flatMap((own) => {
    const openers = openersOf(own);
    return openers.length > 0 ? [merged(bracketed, openers), merged(bracketed, own)] : [own, []];
  });
  const all = others.map(openersOf).reduce(merged, bracketed);
  const bracketsTrail =
    openersOf(bracketed).length === 0 && openersOf(all).length > 1 && /a/i.test(openersOf(all)[0].letters[0]);
  return [bracketsTrail ? all : [], bracketed, ...mixed, all];
}

function merged(first: Marker[], second: Marker[]): Marker[] {
  const apart = second.filter((a) => first.every((b) => a.end <= b.start || b.end <= a.start));
  return [...first, ...apart].sort((a, b) => a.start - b.start);
}

/** The first reading that names the longest run of letters from A. */
function longestRun(readings: Marker[][]): Marker[] {
  let best: Marker[] = [];
  for (const markers of readings) {
    const run = runFromA(namedLetters(markers), 2);
    if (run.length > Math.max(1, namedLetters(best).length)) {
      best = markers.filter(({ letters }) => letters.every((letter) => run.includes(letter)));
    }
  }
  return best;
}

const opensSentence = (caption: string, start: number, end: number): boolean =>
  /(?:^|[.!?] )$/.test(caption.slice(Math.max(0, start - 2), start)) &&
  (caption.startsWith('Panel', start) ||
    /[,:]/.test(caption[end - 1]) ||
    /^ \P{Ll}/u.test(caption.slice(end, end + 2)));

function markersIn(caption: string, style: RegExp): Marker[] {
  const found = [...caption.replace(REACTION_STEPS, '').matchAll(style)].flatMap(({ 0: whole, 1: list, index }) => {
    const [end, letters] = [index + whole.length, spellOut(list)];
    const after = caption.slice(end, end + 40);
    // A title without a full stop may end in "Related to Figure 3".
    const endsTitle = /a/i.test(letters[0]) && /^ \p{Lu}/u.test(after) && /\d $/.test(caption.slice(0, index));
    const isReference =
      !endsTitle &&
      !opensSentence(caption, index, end) &&
      REFERENCE.test(caption.slice(Math.max(0, index - 20), index));
    // Brackets that run into a word make a prefix optional: "binding of (d)Cas9".
    const isPrefix =
      /^\p{L}/u.test(after) && /[\p{L}\d] $/u.test(caption.slice(index - 2, index)) && /^\([a-z]\)$/.test(whole);
    return isReference || isPrefix || FOOTNOTE.test(after) ? [] : [{ start: index, end, letters, ...partsIn(list) }];
  });
  // Science puts a second pair of brackets round several: "[(E) and (F)]".
  return joinNeighbours(caption, found)
    .filter(followsOn)
    .map((marker) => {
      const isWrapped = caption[marker.start - 1] === '[' && caption[marker.end] === ']';
      return isWrapped ? { ...marker, start: marker.start - 1, end: marker.end + 1 } : marker;
    });
}

function partsIn(list: string): Pick<Marker, 'parts'> {
  const items = list.split(/,? and |, ?/);
  return items.every((item) => new RegExp(`^.${SUFFIX}$`).test(item)) ? { parts: items } : {};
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
      if (last.parts) last.parts = marker.parts && [...last.parts, ...marker.parts];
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

export function spellOut(list: string): string[] {
  const plain = list
    .replace(new RegExp(String.raw`(?<=\p{L})${SUFFIX}(?!\p{L})`, 'gu'), '')
    .replace(/(?<=\p{L},?) (?:and|e|y|und|et) /gu, ',');
  const ranges = [...plain.matchAll(/(\p{L})(?:(?: ?[-–—−‐] ?| to | through )(\p{L}))?/gu)];
  return [...new Set(ranges.flatMap(([, from, to]) => between(from, to ?? from)))];
}

function between(first: string, last: string): string[] {
  const start = first.charCodeAt(0);
  return Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, i) => String.fromCharCode(start + i));
}
