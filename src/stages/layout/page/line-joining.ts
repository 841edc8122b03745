import { Wording } from './hyphens.ts';
import type { Sheet } from './sheet.ts';

const UNSPACED_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}，。、]/u;
/** After a hyphen that waits for a later word, as in "pre- and postnatal" and "5- to 10-fold". */
const SUSPENDING = /^(?:and|or|to|vs\.?|versus|and\/or)(?: |$)/;

/** Appends a line to running text. */
export type Joiner = (text: string, line: string) => string;

export function joinerFor(sheets: Sheet[]): Joiner {
  let wording: Wording | undefined;

  return (text, line) => {
    if (!text || !line) return text + line;
    const ending = text.slice(-40);
    if (UNSPACED_SCRIPT.test(ending.slice(-1)) && UNSPACED_SCRIPT.test(line[0])) return text + line;
    if (!/\S[-‐–—/]$/.test(ending)) return `${text} ${line}`;
    if (!/[-‐]$/.test(ending)) return text + line;

    const [, before, head] = /([-‐]?)(\p{L}+)[-‐]$/u.exec(ending) ?? [];
    const [, tail, after] = /^(\p{Ll}+)([-‐]?)/u.exec(line) ?? [];
    wording ??= new Wording(sheets.flatMap(({ lines }) => lines.map(({ text }) => text)));
    if (SUSPENDING.test(line) && !wording.has(`${head}${tail}`)) return `${text} ${line}`;
    if (!head || !tail) return text + line;
    return (wording.isCompound({ head, tail, isInChain: !!(before || after) }) ? text : text.slice(0, -1)) + line;
  };
}
