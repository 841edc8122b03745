/** The words with which papers name their figures and tables. */

/** Kinds of artwork that are numbered apart, each with its words. A plain figure's number has no prefix. */
const SERIES: Record<string, string> = {
  '': 'figure figures gráfico grafico gráficos gráfica graphique график figura figuras figuur figur figs fig abbildung abbildungen abb bild рисунок рисунке рисунка рисунки рис rycina ryc şekil 图 圖 図 그림',
  Scheme: 'scheme schemes esquema esquemas schema schéma схема',
  Plate: 'plate plates lámina prancha planche tafel 图版 図版',
  Chart: 'chart charts graph',
};
const TABLE_WORDS =
  'table tab tabla tabela tableau tabelle cuadro quadro таблица табл 表 box algorithm listing video movie panel';

/** Matches any of the words, letter-spaced or not. */
function anyOf(words: string): string {
  const longestFirst = words.split(' ').sort((a, b) => b.length - a.length);
  // A plural's ending is never spaced, or "Figure S1" would be one.
  return longestFirst.map((word) => [...word].join(' ?').replace(/ \?s$/, 's')).join('|');
}

const SUPPLEMENTARY = String.raw`supp(?:l(?:ement(?:a(?:ry|l))?)?)?\.?|sup\.|supporting(?: information)?|online|SI`;
const QUALIFIER = String.raw`(?:(?<qualifier>${SUPPLEMENTARY}|extended data|appendix(?: \w)?(?= ?[—–-]| )) ?[—–-]? ?)?`;
const FIGURE_WORD = `(?<word>${anyOf(Object.values(SERIES).join(' '))})`;
export const NUMBER = String.raw`(?:(?:EV|[A-Z])[.-]?|S )?\d{1,3}(?:\.\d{1,2}(?!\d)){0,2}(?!\d)|[IVX]{1,6}(?!\p{L})`;
const SUPPLEMENT = String.raw`(?: ?[—–-] ?figure ?supplements? ?(?<supplement>\d+))?`;

/** A figure's name up to its first number, wherever it stands. */
export const NAME = String.raw`${QUALIFIER}${FIGURE_WORD} ?[.:]?-? ?(?:n[o°º]\.? ?)?`;
const FIGURE_LABEL = new RegExp(
  String.raw`^[▶►▸■◂◀\[]? ?${NAME}(?<number>\d \d(?= [\p{Lu}|])|\d{1,2}[-–]\d{1,2}(?=[.:]? \P{Ll})|${NUMBER})${SUPPLEMENT}`,
  'iu',
);
const NUMBER_FIRST_LABEL = new RegExp(String.raw`^(?<number>S\d+) ${FIGURE_WORD}(?=\.)`, 'iu');
const LONE_LABEL = /^(?:Figure|FIGURE)(?=[.:] \p{Lu})/u;
const TABLE_LABEL = new RegExp(String.raw`^${QUALIFIER}(?:${anyOf(TABLE_WORDS)})\.? ?-? ?(?:${NUMBER})`, 'iu');

const DELIMITER = /^ ?(?:[.:|．：\]]+(?: ?[—–-](?!\d))?|[—–-](?!\d)) ?/u;
/** What follows a figure's name in a sentence: a panel, punctuation, a word in lower case or a CJK particle. */
const SENTENCE_GOES_ON =
  /^(?:\p{L}(?!\p{L})(?![.:] )|\(\p{L}\)|[,;–-]|\)(?! \p{Lu})| \p{Ll}{2,}(?![\p{L}\d-])| ?[にはのをでと所为是中可显给、，])/u;
/** "Figure 2 a shows" is a sentence and "Fig. 2 A set of cells" a caption. */
const MAY_GO_ON = /^(?:\)|\p{L}[.:]| \(?\p{L}\)? \p{Ll})/u;

const CONTINUED = String.raw`(?:continued|cont(?:['’]?d)?(?!\p{L})\.?|continuação|continuación|suite|fortsetzung|продолжение|续|続き)`;
const ELSEWHERE = String.raw`(?:on|from) (?:the )?(?:next|previous|following|facing|preceding) page`;
/** What a label says when the rest of its figure is on another page. */
export const POINTER = new RegExp(
  String.raw`^ ?(?:legend )?[(\[—–-]?[ .…]*(?:(?:legend )?${CONTINUED}(?: ${ELSEWHERE})?(?=[).\]]|$| \P{Ll})|see \w+ ${ELSEWHERE})\.?[)\]]?[.:]? ?`,
  'iu',
);
export const TO_BE_CONTINUED = new RegExp(
  String.raw` ?(?:\((?:\w+ )?${CONTINUED}[^)]{0,20}\)|(?:Fig\S+ \S+ )?${CONTINUED} ${ELSEWHERE})\.?$`,
  'iu',
);

export interface Label {
  kind: 'figure' | 'table';
  /** As the record gives it; null for a table, or for a paper's only figure. */
  number: string | null;
  /** As printed, with its punctuation. */
  printed: string;
  /** The rest of the line. */
  rest: string;
  /** What the line reads like: a caption, or a sentence about the figure. */
  wording: 'caption' | 'sentence' | 'either';
}

/** The label that opens a line, if any. */
export function parseLabel(line: string): Label | null {
  const figure = FIGURE_LABEL.exec(line) ?? NUMBER_FIRST_LABEL.exec(line) ?? LONE_LABEL.exec(line);
  const match = figure ?? TABLE_LABEL.exec(line);
  if (!match || /^[ivx]+$/.test(match.groups?.number ?? '')) return null;
  const after = line.slice(match[0].length);
  const delimiter = DELIMITER.exec(after)?.[0] ?? '';
  return {
    kind: figure ? 'figure' : 'table',
    number: figure?.groups ? recordNumber(figure.groups, figure.groups.number) : null,
    printed: (match[0] + delimiter).trim(),
    rest: after.slice(delimiter.length).replace(/^\)/, '').trim(),
    wording: delimiter || POINTER.test(after) ? 'caption' : wordingOf(after),
  };
}

function wordingOf(after: string): Label['wording'] {
  if (SENTENCE_GOES_ON.test(after)) return 'sentence';
  return MAY_GO_ON.test(after) ? 'either' : 'caption';
}

/** "2", "S1", "Scheme 1", "Extended Data 2" or "1—figure supplement 2", from the groups that `NAME` captures. */
export function recordNumber(
  { qualifier = '', word, supplement }: Partial<Record<string, string>>,
  printed: string,
): string {
  const plainWord = word?.replaceAll(' ', '').toLowerCase() ?? '';
  const series = Object.keys(SERIES).find((name) => SERIES[name].split(' ').includes(plainWord));
  const section = /^extended/i.test(qualifier) ? 'Extended Data' : /^appendix.*/i.exec(qualifier)?.[0];
  let number = printed.replaceAll(' ', '').toUpperCase();
  if (qualifier && !section && /^\d/.test(number)) number = `S${number}`;
  if (supplement) number += `—figure supplement ${supplement}`;
  return [section, series, number].filter(Boolean).join(' ');
}

/** Such a figure may well be in another file than its legend. */
export const isSupplementary = (number: string | null): boolean => /(?:S|EV)\d|supplement|Extended/.test(number ?? '');

/** How a message names the figure with this number. */
export const nameOf = (number: string): string =>
  Object.keys(SERIES).some((series) => series && number.includes(series))
    ? number
    : number.replace(/^(Extended Data |Appendix (?:\w )?)?/i, '$1Figure ');
