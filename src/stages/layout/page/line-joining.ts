import type { Sheet } from './sheet.ts';

const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const UNSPACED_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}，。、]/u;

/** Appends a line to running text. */
export type Joiner = (text: string, line: string) => string;

/** The document's own words tell a hyphen that breaks a word from one that belongs to it. */
export function joinerFor(sheets: Sheet[]): Joiner {
  const words = new Set<string>();
  for (const { lines } of sheets) {
    let isBroken = false;
    for (const { text } of lines) {
      const found = text.toLowerCase().match(WORD) ?? [];
      const breaksOff = text.endsWith('-');
      for (const word of found.slice(isBroken ? 1 : 0, breaksOff ? -1 : undefined)) words.add(word);
      isBroken = breaksOff;
    }
  }

  return (text, line) => {
    if (!text || !line) return text + line;
    const ending = text.slice(-40);
    if (UNSPACED_SCRIPT.test(ending.slice(-1)) && UNSPACED_SCRIPT.test(line[0])) return text + line;
    if (!/\S[-‐–—/]$/.test(ending)) return `${text} ${line}`;
    const head = /(\p{L}+)[-‐]$/u.exec(ending)?.[1].toLowerCase();
    const tail = /^\p{Ll}+/u.exec(line)?.[0];
    if (!head || !tail) return text + line;
    if (words.has(head + tail)) return text.slice(0, -1) + line;
    if (tail === 'and' || tail === 'or') return `${text} ${line}`;
    const isCompound =
      words.has(`${head}-${tail}`) || head.length < 2 || (words.has(head) && words.has(tail) && tail.length > 3);
    return (isCompound ? text : text.slice(0, -1)) + line;
  };
}
