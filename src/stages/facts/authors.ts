/** Reads the list of authors under a title. */
import { overlapX, type Box } from '../../core/geometry.ts';
import type { Line } from '../layout/page/sheet.ts';
import { pitchOf, sameSize } from '../layout/page/typography.ts';

/** What refers to an affiliation or a note, and the letters that follow a name for a degree. */
const MARKS =
  /[\p{N}*∗†‡§¶‖#@✉☯¤^⁎⊥∥˒]+|\(\s*\)|\p{So}|\p{Lm}|(?<=\p{Ll})ID(?!\p{L})|\bi[dD]\b|\bID\b|\[[a-z, ]*\]|[+Æ]/gu;
const DEGREE =
  /^(?:(?:M\.?D|Ph\.?D|[MB]\.?[SA]c?|M\.?P\.?H|MBBS|R\.?N|D\.?V\.?M|DDS|RDH|Pharm\.?D|F[A-Z]{2,4}|M[A-Z]{1,3}|Jr|Sr|Dr|Prof)\.?[a-z]?(?: |$))+$/;
const SEPARATOR = /[,;•·|&]|\s(?:and|AND|und|et|y|e)(?:\s(?=\p{Lu})|$)|^and\s/u;
const PARTICLE = /^(?:v[ao]n|de[rnl]?|d[aiou]s?|della|l[ae]|te[rn]|el|al|bin|ben|zu|dela)$/;
const NOT_A_NAME =
  /\b(?:univ|depart|institu|labora|school|college|hospital|cent(?:er|re)|facul|division|research|science|abstract|summary|article|journal|access|review|received|keywords|introduction|correspond|report|author|editor|academy|survey|corporation|graphical)/i;
/** In ems, how far under the title the list may start, and how far apart its lines may be. */
const REACH = { first: 9, pitch: 2.5 };

const partsOf = (text: string): string[] =>
  text
    .replace(/^(?:by|authors?:?) /i, '')
    .replace(/,? (?:on behalf of|for) the .*/, '')
    .replace(/\(?\S+@\S+\)?/g, ',')
    .replace(MARKS, ',')
    .split(SEPARATOR)
    .map((part) =>
      part
        .trim()
        .replace(/(?:^| )[a-z]{1,2}$|^[a-z] |^\P{L}+|[[\]()]/gu, '')
        .trim(),
    )
    .filter((part) => part.length > 2 && !DEGREE.test(part));

/** `isSure` says that the part is from the list of authors. */
function isName(part: string, isSure = false): boolean {
  const words = part.split(/ |(?<=\.)(?=\p{L}{2})/u);
  return (
    words.length >= 2 &&
    words.length <= 7 &&
    (isSure || words.every((word) => /^[\p{L}\p{M}.’'‐‑-]+$/u.test(word))) &&
    // Small capitals may be typed in lower case.
    words.filter((word) => !/\p{Lu}/u.test(word) && !PARTICLE.test(word)).length <= (isSure ? 2 : 0) &&
    !NOT_A_NAME.test(part)
  );
}

/** The share of a line's text that reads as names. A line may end or start in the middle of one. */
export function nameShare(text: string): number {
  const parts = partsOf(text);
  const length = (some: string[]): number => some.join('').length;
  return NOT_A_NAME.test(parts.at(0) ?? '') ? 0 : length(parts.filter((part) => isName(part))) / (length(parts) || 1);
}

/** Unlike the words of a title, a list of names has marks, initials or commas. */
export const isByline = (text: string): boolean =>
  nameShare(text) > 0.75 && (/\p{L}[ ,]?[\p{N}*∗†]|\b\p{Lu}\. /u.test(text) || partsOf(text).length > 2);

/** The rows of the list under `title`. A translation of the title, or a subtitle, may come between. */
export function bylineUnder(title: { box: Box; size: number }, rows: Line[]): Line[] {
  const below = rows.filter(
    ({ box, text }) => box[1] > title.box[3] - 2 && overlapX(box, title.box) > 0 && /\p{L}{2}/u.test(text),
  );
  const near = below.filter(({ box }) => box[1] - title.box[3] < REACH.first * title.size).slice(0, 6);
  const first = near.find(
    ({ text }, i) =>
      isByline(text) ||
      (nameShare(text) > 0.75 && i < 2) ||
      (nameShare(text) > 0.4 && /\p{L}[ ,]?[\d*∗]/u.test(text) && partsOf(text).length > 1),
  );
  if (!first) return [];
  const byline = [first];
  for (const row of below.slice(below.indexOf(first) + 1).filter(({ box }) => overlapX(box, first.box) > 0)) {
    const last = byline[byline.length - 1];
    const endsName = /^\p{Lu}\p{L}+[^ ]*$/u.test(row.text) && pitchOf(last, row) < 1.5 && !NOT_A_NAME.test(row.text);
    if (!sameSize(row, first, 0.06) || pitchOf(last, row) > REACH.pitch || (nameShare(row.text) < 0.35 && !endsName))
      break;
    byline.push(row);
  }
  return byline;
}

/** `rows` are the page's, among which the affiliations show whether letters refer to them. */
export function authorsOf(byline: Line[], rows: Line[]): string[] | null {
  let text = byline
    .map((row) => row.text)
    .join(' ')
    .replace(/(?<=\p{L}[-‐]) /gu, '');
  // A cover's list that leaves names out is no list of the authors.
  if (/\.\.\.|…/.test(text)) return null;
  const isLettered =
    rows.some((row) => /(?:^a ?| a)\p{Lu}\p{Ll}{2}/u.test(row.text)) && /^[^,]*\p{L}{2}a(?:[,*∗†]| and |$)/u.test(text);
  // Such a letter is raised, and is written straight after the name.
  if (isLettered && !/,[*†‡]?a\b/.test(text)) text = text.replace(/(?<=\p{L}{2})[a-z](?=[,*∗†]| and | ?$)/gu, '');
  const names = partsOf(text).filter((part) => isName(part, true));
  return names.length ? names : null;
}
