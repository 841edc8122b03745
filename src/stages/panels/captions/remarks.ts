/** Sentences that speak of other panels than the one whose text they follow: "Scale bars in a–c, 10 µm." */
import { listOf, spellOut, type Marker } from './caption-markers.ts';

/** How the notes on scales and statistics open. Any other sentence that names a panel only refers to it. */
const REMARK =
  /^(?:(?:The|All) )?(?:(?:Scale|Error|Size) ?bars?|Scales?|Bars?|(?:Original )?[Mm]agnifications?|Data|Values|Results|Statistic\w*|Significance|In|For|[NnPp] ?(?:[=<]|values?)|\*)(?![a-z])/i;
const FOR_ALL =
  /^All (?:\w+ )?(?:data|values|results|(?:scale|error) bars|panels)\b|\b(?:in|for) all (?:the )?panels\b|\bthroughout the figure/i;
const FOR_NONE = /^See also (?:Fig|Table|Movie|Video|Data)|^(?:DOI:|https?:)|^Source data are provided/;
const BORROWING =
  /(?:\bas(?: \w+)?|\bthan|\bsee|\bfrom|\bsimilar to|\bFig\w*\.? ?S?\d+)(?: in| for)?(?: panels?)? ?[([]?$/i;

/** Which of `letters` the sentence is a remark on. Null if it is no such remark. */
export function remarkedLetters(sentence: string, letters: string[]): string[] | null {
  if (FOR_NONE.test(sentence)) return [];
  const named = REMARK.test(sentence)
    ? lettersIn(withListsJoined(sentence), letters).flatMap((mention) => mention.letters)
    : [];
  if (named.length > 0) return [...new Set(named)];
  return FOR_ALL.test(sentence) ? letters : null;
}

/** Makes one list of "(A)–(C)" and of "(a), (b) and (d)". */
export const withListsJoined = (sentence: string): string =>
  sentence.replace(/(?<=\(\p{L})\)([-–—] ?|, ?|,? (?:and|to) )\((?=\p{L}\))/gu, '$1');

/** Where a sentence names some of `letters`: in brackets, after "in", "for" or "panels", or before a length. */
export function lettersIn(sentence: string, letters: string[]): Marker[] {
  const list = listOf(/[a-z]/.test(letters[0]) ? '[a-z]' : '[A-Z]');
  const opening = String.raw`(?<=(?<![\p{L}\d])[([]|\b(?:[Ii]n|[Ff]or|[Pp]anels?) |[,;:s] (?=[^\d]{1,14}[\d.]+ ?\S?m\b))`;
  const article = String.raw`(?!a (?!and |to |are |is )\p{L})`;
  const ending = String.raw`(?![\p{L}\d]|-\p{L}{2}|\. \p{Ll}| ?[=<>≤] ?(?![\d.]+ ?\S?m\b)[\d.])`;
  return [...sentence.matchAll(new RegExp(opening + article + list + ending, 'gu'))]
    .filter(({ index }) => !BORROWING.test(sentence.slice(0, index)))
    .map(({ 0: whole, index }) => ({ start: index, end: index + whole.length, letters: spellOut(whole) }))
    .filter((mention) => mention.letters.length > 0 && mention.letters.every((letter) => letters.includes(letter)));
}
