/** The words with which papers name their tables. */
import { NUMBER } from '../layout/captions/labels.ts';

const WORDS = 'tabelle tableau tabela tabla table tab cuadro quadro таблица табл 表'.split(' ');
const WORD = WORDS.map((word) => [...word].join(' ?')).join('|');
const QUALIFIER = String.raw`(?:(?<qualifier>supp[a-z]*\.?|extended data|appendix|online) ?)?`;
const LABEL = new RegExp(
  String.raw`^(?:\((?=\w+ \w+ continue)|[■▪▶►n] )?${QUALIFIER}(?:${WORD})\.? ?-? ?(?<number>\d \d(?= [\p{Lu}|])|${NUMBER})(?<part>[a-h](?=[.:]))?(?: ?[.:|．：—–-]+)?`,
  'iu',
);
/** A paper's only table, and the list of reagents that some journals ask for. */
const UNNUMBERED = /^(?:(?:Table|TABLE)[.:](?= \p{Lu})|key resources? table$)/iu;
const CONTINUED =
  /^[ .,:([—–-]*(?:cont(?:inue[ds]|['’]?d|inuação|inuación|inuation)?|suite|fortsetzung|продолжение|续)(?!\p{L})/iu;

export interface TableLabel {
  /** As the record gives it: "2", "S1", "IV", "Extended Data 2". */
  number: string | null;
  /** As printed, with its punctuation. */
  printed: string;
}

/** The table's label that opens a line, if any. */
export function parseTableLabel(line: string): TableLabel | null {
  const match = LABEL.exec(line);
  if (!match?.groups) {
    const printed = UNNUMBERED.exec(line)?.[0];
    return printed ? { number: null, printed } : null;
  }
  const { qualifier = '', number, part = '' } = match.groups as Partial<Record<string, string>>;
  const plain = (number ?? '').replaceAll(' ', '').toUpperCase() + part;
  const section = /^extended/i.test(qualifier) ? 'Extended Data ' : /^appendix/i.test(qualifier) ? 'Appendix ' : '';
  const prefix = section || (qualifier && /^\d/.test(plain) ? 'S' : '');
  return { number: prefix + plain, printed: match[0].trim() };
}

/** Whether a line says no more than that the table goes on elsewhere. */
export function isPointer(line: string): boolean {
  const rest = line.slice(parseTableLabel(line)?.printed.length ?? 0);
  return CONTINUED.test(rest) && rest.length < 40;
}
