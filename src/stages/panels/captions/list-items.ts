/** Shares out a sentence that lists several panels, so that each gets a phrase that stands alone. */
import { LEADS_ON } from './sentences.ts';

const CONJUNCTION = '(?:and|or|versus|vs\\.?|as well as)';
const LOOSE_ENDS = new RegExp(`^(?:[\\s,;:.)–—-]|${CONJUNCTION} )+|(?:[\\s,;:([]| ${CONJUNCTION})+$`, 'gu');
const AFTER_TRAILING_MARKER = new RegExp(`^(?:[,;.)]| ${CONJUNCTION}\\b|$)`);
/** The items of a list differ in length by about this many words at most. */
const UNEVENNESS = 2;
/** Anything longer is a clause, which cannot be set after another's opening. */
const LONGEST_ITEM = 5;

export const tidy = (text: string): string => text.replace(LOOSE_ENDS, '');
const wordsIn = (text: string): number => text.split(' ').length;
const isShort = (item: string): boolean => wordsIn(item) <= LONGEST_ITEM && !/,| (?:of|in|with|and|or) /.test(item);

/** Whether a marker that this text follows stands after its item. */
export const endsItem = (following: string): boolean => AFTER_TRAILING_MARKER.test(following);

/** "Weight of (A) liver and (B) kidney" shares its start. `stretches` lie before, between and after the markers. */
export const leadingItems = ([opening, ...items]: string[]): string[] => items.map((item) => opening + tidy(item));

/**
 * "Scans of liver (a) and skin (b) in mice" shares its start and its end. Null where it is not plain how much of the
 * first item is that start.
 */
export function trailingItems(stretches: string[]): string[] | null {
  const [first, ...others] = stretches.slice(0, -1).map(tidy);
  const ending = stretches[stretches.length - 1].replace(/^[,;]/, '');
  if (stretches.slice(1, -1).every((item) => item.startsWith(';')) && others.some((item) => !isShort(item)))
    return [first, ...others];
  const opening = others.length > 0 ? sharedOpening(first, others) : '';
  return opening === null ? null : [first, ...others.map((item) => opening + item)].map((item) => item + ending);
}

function sharedOpening(first: string, others: string[]): string | null {
  const lengths = others.map(wordsIn);
  const fits = (item: string) => wordsIn(item) <= Math.max(...lengths) + UNEVENNESS;
  const openings = [...first.matchAll(/ /g)].map(({ index }) => first.slice(0, index + 1));
  const [nextWord] = others[0].split(' ');
  // "In liver (a) and in skin (b)" shows by its second "in" where the items begin.
  const beforeEcho = ['', ...openings].findLast((start) =>
    first.slice(start.length).toLowerCase().startsWith(`${nextWord.toLowerCase()} `),
  );
  if (beforeEcho !== undefined && others.every((item) => item.startsWith(`${nextWord} `))) return beforeEcho;
  const leads = openings.filter((start) => LEADS_ON.test(start) && !/\b(?:and|or) $/.test(start));
  const lead = leads.at(-1) ?? '';
  const item = first.slice(lead.length);
  return fits(item) && [item, ...others].every(isShort) ? lead : null;
}
