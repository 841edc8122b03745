/** The panels that follow a figure's number: "B", "b–d", "(a, c)", ", A to C" or ", panels B and C". */

export const AND = String.raw`(?:and|or|&|y|e|et|und|и|和|及|と)`;
export const RANGE = String.raw` ?[–—−‐‑~-] ?| to | through `;

/** A letter may name a part of its panel too, as in "B′", "b1" and "Bii". */
const LETTER = String.raw`(?<letter>[A-Za-zА-Яа-я])(?:['′’″]+|\d(?!\d)|-?(?:i{1,3}|iv|v)(?<!\b[ivx]+))?(?![\p{L}\d])`;
const ITEM = String.raw`(?<open>\()?${LETTER}(?<close>\))?`;
const FIRST = new RegExp(String.raw`(?<gap>(?:,? \(?(?:[Pp]anels?|parts?) )|,? ?)${ITEM}`, 'uy');
const NEXT = new RegExp(String.raw`(?:(?<range>${RANGE})|,? ${AND} | ?[,&/+] ?)${ITEM}`, 'uy');
/** "2ab" and "2BC" list letters in order. */
const RUN_TOGETHER = /(?:a?b?c?d?e?f?g?h?|A?B?C?D?E?F?G?H?)(?![\p{L}\d])/uy;
/** What shows a letter to be a word or a symbol: "P < 0.05", "E. coli", "t-test", "T cells" and "e.g.". */
const NO_PANEL = /^(?: ?[=<>≤≥]|\. ?\p{Ll}|-\p{L}{2}| (?:cells?|tests?|values?|axis)\b)/u;
/** "a" before any other word is an article. */
const AFTER_PANEL_A = new RegExp(String.raw`^(?! \p{L})|^ (?:${AND}|to|shows?|\p{L}+(?:ates|ts|ays|es))\b`, 'u');
/** A letter that stands apart from its number is further than this into the alphabet only as a symbol. */
const MAX_STEP = 12;

export function readPanels(text: string, from: number): { letters: string[]; end: number } {
  const at = (pattern: RegExp, index: number): RegExpExecArray | null =>
    Object.assign(pattern, { lastIndex: index }).exec(text);
  const together = at(RUN_TOGETHER, from)?.[0] ?? '';
  if (together.length > 1) return { letters: [...together], end: from + together.length };

  const letters: string[] = [];
  let [end, isOpen] = [from, false];
  for (let match = at(FIRST, end); match; match = at(NEXT, end)) {
    const { letter = '', gap, range, open, close }: Partial<Record<string, string>> = match.groups ?? {};
    const closesOwn: boolean = !!close && (isOpen || !!open);
    const itemEnd = end + match[0].length - Number(!!close && !closesOwn);
    const last = letters.at(-1);
    const isAttached = gap === '' && !open;
    if (!isAttached && !closesOwn && !readsAsPanel(letter, last, text.slice(itemEnd, itemEnd + 20))) break;
    if (last && isUpper(last) !== isUpper(letter)) break;
    letters.push(...(range && last ? lettersBetween(last, letter) : []), letter);
    [end, isOpen] = [itemEnd, !closesOwn && (isOpen || !!open)];
  }
  return { letters, end };
}

const isUpper = (letter: string): boolean => letter !== letter.toLowerCase();

function readsAsPanel(letter: string, last: string | undefined, after: string): boolean {
  const step = letter.toLowerCase().charCodeAt(0) - (last ?? 'a').toLowerCase().charCodeAt(0);
  // "e", "y" and "и" also mean "and", and then a number follows.
  if (NO_PANEL.test(after) || /^ S?\d/.test(after) || Math.abs(step) > MAX_STEP) return false;
  return letter !== 'a' || AFTER_PANEL_A.test(after);
}

/** "b" and "e" give c and d. */
export function lettersBetween(first: string, last = first): string[] {
  const count = isUpper(first) === isUpper(last) ? last.charCodeAt(0) - first.charCodeAt(0) - 1 : 0;
  return count > 0 && count < 26
    ? Array.from({ length: count }, (_, i) => String.fromCharCode(first.charCodeAt(0) + i + 1))
    : [];
}
