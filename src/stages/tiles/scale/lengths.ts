/** Reads lengths, beside a bar and in a legend. */
import { lettersIn, withListsJoined } from '../../panels/captions/remarks.ts';
import { sentences } from '../../panels/captions/sentences.ts';

export interface Length {
  /** "10 µm" */
  text: string;
  metres: number;
}

const METRES: Record<string, number> = { Å: 1e-10, nm: 1e-9, µm: 1e-6, mm: 1e-3, cm: 1e-2 };
const NUMBER = String.raw`(?<![\d.,])([1-9]\d?,\d{3}|(?:0|[1-9]\d*)(?:[.,]\d+)?)`;
/** "µM" is a concentration, though so often a slip for "µm" that it is taken where a bar is named. */
const IN_LEGEND = new RegExp(
  String.raw`${NUMBER}[ -]?(Å|nm|[µμu] ?[mM]|mm|cm|micro(?:ns?|met(?:er|re)s?))(?![\p{L}\d²³/])`,
  'gu',
);
/** A small "µ" is easily read as "u" or "p", and no light or electron micrograph is measured in picometres. */
const IN_PICTURE = new RegExp(
  String.raw`^[-–—_ ]*(?:(?:scale )?bar ?[=:] ?)?${NUMBER} ?(Å|nm|[µμup] ?m|mm|cm)[-–—_. ]*$`,
  'u',
);
const NAMES_BAR =
  /\b(?:scale|size|calibration|magnification)[ -]?bars?|\bscales? ?[=:,]|(?<!error |Error )\bbars? ?(?:[=:,(]|\d|(?:represent|indicate|equal|denote|correspond|is|are|in)s?\b)|(?<=[µμ]m )bars?/i;
/** A second length may hide behind the first: "50 and 10 µm", "50 µm (top) and 10 (bottom)". */
const SHARES_UNIT = /\d(?: ?\([^)]*\))?(?:,| and| or) \d+(?:\.\d+)? ?[µμunmc]m/;

function lengthOf(number: string, printedUnit: string): Length {
  const unit = printedUnit in METRES ? printedUnit : 'µm';
  const value = Number(number.replace(/(?<=^[1-9]\d?),(?=\d{3}$)/, '').replace(',', '.'));
  return { text: `${number} ${unit}`, metres: Number((value * METRES[unit]).toPrecision(9)) };
}

export function lengthInLabel(text: string): Length | null {
  const match = IN_PICTURE.exec(text);
  const length = match && lengthOf(match[1], match[2]);
  return length && length.metres > 0 ? length : null;
}

export const namesBar = (caption: string): boolean => NAMES_BAR.test(caption);

/** From where each sentence first names a bar. */
export function barClauses(caption: string): string[] {
  return sentences(caption, []).flatMap(([start, end]) => {
    const sentence = caption.slice(start, end);
    const named = NAMES_BAR.exec(sentence);
    // "A 10 µm scale bar" gives its length first.
    const from = named && sentence.slice(0, named.index).replace(/\d[\d.,]*[ -]?\S?m? ?$/u, '').length;
    return from !== null && sentence.slice(from).match(IN_LEGEND) ? [sentence.slice(from)] : [];
  });
}

/** The different lengths that the clauses give for a panel. Null where one of them cannot be made out. */
export function lengthsFor(clauses: string[], label: string | null): Length[] | null {
  if (clauses.some((clause) => SHARES_UNIT.test(clause))) return null;
  const lengths = clauses.flatMap((clause) => lengthsInClause(withListsJoined(clause), label?.[0]));
  return [...new Map(lengths.map((length) => [length.metres, length])).values()];
}

const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letters) => [...letters]);

/** Letters stand either before their lengths ("a, b, 5 µm; c, 1 µm") or after them ("5 µm (a, b) and 1 µm (c)"). */
function lengthsInClause(clause: string, letter: string | undefined): Length[] {
  const matches = [...clause.matchAll(IN_LEGEND)];
  const mentions = ALPHABETS.flatMap((letters) => lettersIn(clause, letters));
  const lettersLead = mentions.some(({ start }) => start < matches[0]?.index);
  return matches
    .filter(({ index }, i) => {
      const [from, to] = lettersLead ? [matches[i - 1]?.index ?? 0, index] : [index, matches[i + 1]?.index ?? Infinity];
      const named = mentions.filter(({ start }) => start >= from && start < to).flatMap(({ letters }) => letters);
      return !letter || named.length === 0 || named.some((it) => it.toLowerCase() === letter.toLowerCase());
    })
    .map((match) => lengthOf(match[1], match[2]));
}
