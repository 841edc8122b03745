/** The words with which papers name their figures and tables. */

/** Kinds of artwork that are numbered apart, each with its words. A plain figure's number has no prefix. */
const SERIES: Record<string, string> = {
  '': 'figure figures gráfico grafico gráficos gráfica graphique график figura figuras figuur figur figs fig abbildung abbildungen abb bild рисунок рисунке рисунка рисунки рис rycina ryc rysunek rys obrázek obr slika kuva gambar hình şekil εικόνα 图 圖 図 그림',
  Scheme: 'scheme schemes esquema esquemas schema schéma схема',
  Plate: 'plate plates lámina prancha planche tafel 图版 図版',
  Chart: 'chart charts graph',
};
const TABLE_WORDS =
  'table tab tabla tabel tabela tableau tabelle cuadro quadro таблица табл 表 box algorithm listing video movie panel';

/** Matches any of the words, letter-spaced or not. */
function anyOf(words: string): string {
  const longestFirst = words.split(' ').sort((a, b) => b.length - a.length);
  // A plural's ending is never spaced, or "Figure S1" would be one.
  return longestFirst.map((word) => [...word].join(' ?').replace(/ \?s$/, 's')).join('|');
}

const SUPPLEMENTARY = String.raw`supp(?:l(?:ement(?:a(?:ry|l))?)?)?\.?|sup\.|supporting(?: information)?|additional file \d+ ?[:.,]|online|web|SI|e(?=-?(?:fig|tab))`;
const QUALIFIER = String.raw`(?:(?<qualifier>${SUPPLEMENTARY}|extended data|appendix(?: \w)?(?= ?[—–-]| )) ?[—–-]? ?)?`;
const FIGURE_WORDS = anyOf(Object.values(SERIES).join(' '));
export const NUMBER = String.raw`(?:(?:EV|[IVX]{2,6}(?=[.-])|[A-Z])[.-]?|S )?\d{1,3}(?:\.\d{1,2}(?!\d)){0,2}(?!\d)|[IVX]{1,6}(?!\p{L})`;
export const SUPPLEMENT = String.raw`(?: ?[—–-] ?figure ?supplements? ?(?<supplement>\d+))?`;

/** A figure's name up to its first number, wherever it stands. `more` are patterns for further words. */
export const namePattern = (more: string[] = []): string =>
  String.raw`${QUALIFIER}(?<word>${[FIGURE_WORDS, ...more].join('|')}) ?[.:]?-? ?(?:n[o°º]\.? ?)?`;

const OPENING = '^[▶►▸■◂◀[<〈＜【〔]? ?';
/** A dash joins a chapter to a number, as in "3-1", where a title or nothing follows. */
const LABEL_NUMBER = String.raw`(?<number>\d \d(?= [\p{Lu}|])|(?:${NUMBER})(?:[-–‑]\d{1,2}(?=[.:>\]] |[.:>\]]?$| \P{N}))?)`;
const FIGURE_LABELS = [
  `${OPENING}${namePattern()}${LABEL_NUMBER}${SUPPLEMENT}`,
  String.raw`^(?<number>S\d+) (?<word>${FIGURE_WORDS})(?=\.)`,
  `${OPENING}第 ?${LABEL_NUMBER} ?[図图圖](?!版)`,
].map((pattern) => new RegExp(pattern, 'iu'));
const LONE_LABEL = /^(?:Figure|FIGURE)(?=[.:] \p{Lu})/u;
const TABLE_LABEL = new RegExp(
  String.raw`${OPENING}${QUALIFIER}(?:(?:${anyOf(TABLE_WORDS)})\.? ?-? ?(?:${NUMBER})|第 ?\d+ ?表)`,
  'iu',
);
/** Any one or two words and a number, or as in Hungarian a number and a word. */
const ANY_LABELS = [
  String.raw`${OPENING}(?<word>\p{L}[\p{L}\p{M}]*(?: \p{Ll}+)??)\.? ?(?:[Nn][o°º]\.? ?)?${LABEL_NUMBER}`,
  String.raw`^(?<number>\d{1,2}(?:\.\d{1,2})?)[.-]? ?(?<word>\p{L}{3,})(?=[.:]|$)`,
].map((pattern) => new RegExp(pattern, 'u'));
/** The "a" of "Figure 1a." and of "Figure 1(a) Title". */
const PART = /^(?:([a-z])| ?\(([a-z])\)(?=[.:])|\(([a-z])\))(?=[.:] |[.:]$| [|–—-] | [A-Z][a-z])/i;

const DELIMITER = /^ ?(?:[.:|．：\]>〉＞】〕]+(?: ?[—–-](?!\d))?|[—–-](?!\d)) ?/u;
/** What follows a figure's name in a sentence: a panel, punctuation, a word in lower case or a CJK particle. */
const SENTENCE_GOES_ON =
  /^(?:\p{L}(?!\p{L})(?![.:] )|\(\p{L}\)|[,;–-]|\)(?! \p{Lu})| \p{Ll}{2,}(?![\p{L}\d-])| ?[にはのをでと所为是中可显给、，])/u;
/** Korean and Japanese join a particle to a name that stands in a sentence, also after its bracket. */
const PARTICLE = /^[\]>〉＞】〕]?[은는이가을를에의과와にはのをでと]/u;
/** "Figure 2 a shows" is a sentence and "Fig. 2 A set of cells" a caption. */
const MAY_GO_ON = /^(?:\)|\p{L}[.:]| \(?\p{L}\)? \p{Ll})/u;

const CONTINUED = String.raw`(?:continued|cont(?:['’]?d)?(?!\p{L})\.?|continuação|continuación|suite|fortsetzung|продолжение|续|続き)`;
const ELSEWHERE = String.raw`(?:on|from) (?:the )?(?:next|previous|following|facing|preceding) page`;
/** What a label says when the rest of its figure is on another page. */
export const POINTER = new RegExp(
  String.raw`^ ?(?:legend )?[(\[—–-]?[ .…]*(?:(?:legend )?${CONTINUED}(?: ${ELSEWHERE})?(?=[).\]]|$| \P{Ll})|see \w+ ${ELSEWHERE}|see \w+ page for (?:caption|legend))\.?[)\]]?[.:]? ?`,
  'iu',
);
export const TO_BE_CONTINUED = new RegExp(
  String.raw` ?(?:\((?:\S+ ){0,3}?${CONTINUED}[^)]{0,20}\)|(?:Fig\S+ \S+ )?(?:legend )?${CONTINUED} ${ELSEWHERE})\.?$`,
  'iu',
);

export interface Label {
  kind: 'figure' | 'table';
  /** As the record gives it; null for a table, or for a paper's only figure. */
  number: string | null;
  /** The letter that follows the number, as in "Figure 1a.", and what that adds to the label as printed. */
  part?: { letter: string; printed: string };
  /** As printed, with its punctuation. */
  printed: string;
  /** The rest of the line. */
  rest: string;
  /** What the line reads like: a caption, or a sentence about the figure. */
  wording: 'caption' | 'sentence' | 'either';
}

/** The words that one document is found to use as labels, in lower case, each with the prefix of its numbers. */
export type Vocabulary = ReadonlyMap<string, { kind: Label['kind']; series: string }>;

/** The label that opens a line, if any. */
export function parseLabel(line: string, vocabulary?: Vocabulary): Label | null {
  const text = plainDigits(line);
  const figure = firstMatch(FIGURE_LABELS, text) ?? LONE_LABEL.exec(text);
  if (figure)
    return labelOf(line, figure, 'figure', figure.groups && recordNumber(figure.groups, figure.groups.number));
  const table = TABLE_LABEL.exec(text);
  if (table) return labelOf(line, table, 'table');
  const possible = vocabulary?.size ? possibleLabel(line) : null;
  const learned = possible && vocabulary?.get(possible.word);
  if (!learned) return null;
  const number = learned.kind === 'table' ? null : `${learned.series} ${possible.label.number}`.trim();
  return { ...possible.label, kind: learned.kind, number };
}

/** How a line would read if its first word were known to be a label. */
export function possibleLabel(line: string): { word: string; label: Label } | null {
  const match = firstMatch(ANY_LABELS, plainDigits(line));
  const label = match?.groups && labelOf(line, match, 'figure', recordNumber({}, match.groups.number));
  return label && match.groups ? { word: match.groups.word.toLowerCase(), label } : null;
}

const NUMERALS = '一二三四五六七八九';

/** Turns wide digits, and a Chinese numeral in a figure's name, into plain ones. Keeps the length of the text. */
export const plainDigits = (text: string): string =>
  text.replace(
    /[０-９－]|(?<=^[图圖図] ?)[一二三四五六七八九](?![般定样致\d十])|(?<=第)[一二三四五六七八九](?=[图圖図])/g,
    (digit) => (NUMERALS.includes(digit) ? String(NUMERALS.indexOf(digit) + 1) : digit.normalize('NFKC')),
  );

function firstMatch(patterns: RegExp[], text: string): RegExpExecArray | null {
  return patterns.reduce<RegExpExecArray | null>((match, pattern) => match ?? pattern.exec(text), null);
}

function labelOf(line: string, match: RegExpExecArray, kind: Label['kind'], number?: string): Label | null {
  if (/^[ivx]+$/.test(match.groups?.number ?? '')) return null;
  const name = line.slice(0, match[0].length);
  const part = (number && PART.exec(line.slice(name.length))?.[0]) ?? '';
  const after = line.slice(name.length + part.length);
  const delimiter = DELIMITER.exec(after)?.[0] ?? '';
  return {
    kind,
    number: number ?? null,
    ...(part && { part: { letter: part.replace(/\W/g, ''), printed: (part + delimiter).trim() } }),
    printed: (name + part + delimiter).trim(),
    rest: after.slice(delimiter.length).replace(/^\)/, '').trim(),
    wording: PARTICLE.test(after)
      ? 'sentence'
      : delimiter || POINTER.test(after)
        ? 'caption'
        : part
          ? partWording(after)
          : wordingOf(after),
  };
}

const partWording = (after: string): Label['wording'] => (/^ \p{Lu}/u.test(after) ? 'either' : 'sentence');

function wordingOf(after: string): Label['wording'] {
  if (SENTENCE_GOES_ON.test(after)) return 'sentence';
  return MAY_GO_ON.test(after) ? 'either' : 'caption';
}

/** "2", "S1", "Scheme 1", "Extended Data 2" or "1—figure supplement 2", from the groups that `namePattern` captures. */
export function recordNumber(
  { qualifier = '', word, supplement }: Partial<Record<string, string>>,
  printed: string,
): string {
  const plainWord = word?.replaceAll(' ', '').toLowerCase() ?? '';
  const series = Object.keys(SERIES).find((name) => SERIES[name].split(' ').includes(plainWord));
  const section = /^extended/i.test(qualifier) ? 'Extended Data' : /^appendix.*/i.exec(qualifier)?.[0];
  let number = printed.replaceAll(' ', '').replace(/[–‑]/, '-').toUpperCase();
  if (qualifier && !section && /^\d/.test(number)) number = `S${number}`;
  if (supplement) number += `—figure supplement ${supplement}`;
  return [section, series, number].filter(Boolean).join(' ');
}

/** Such a figure may well be in another file than its legend. */
export const isSupplementary = (number: string | null): boolean => /(?:S|EV)\d|supplement|Extended/.test(number ?? '');

/** How a message names the figure with this number. */
export const nameOf = (number: string): string =>
  /^(?!Extended |Appendix )\p{L}+ |Scheme|Plate|Chart/u.test(number)
    ? number
    : number.replace(/^(Extended Data |Appendix (?:\w )?)?/i, '$1Figure ');
