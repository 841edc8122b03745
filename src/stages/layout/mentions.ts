/** The sentences that cite each figure. */
import { width, type Box } from '../../core/geometry.ts';
import type { Mention } from '../../record/schema.ts';
import { NAME, NUMBER, recordNumber } from './captions/labels.ts';
import type { PageLayout } from './page-figures.ts';
import type { Joiner } from './page/line-joining.ts';
import { pageBox, type Line } from './page/sheet.ts';
import { sameSize } from './page/typography.ts';

const AND = String.raw`(?:and|or|&|y|e|et|und|и|和|及|と)`;
const LETTER = String.raw`\p{L}['′’]*(?![\p{L}\d])`;
const LETTERS = String.raw`${LETTER}(?:(?: ?[,–−-] ?|,? ${AND} )${LETTER})*`;
const PANELS = String.raw`(?: ?\(${LETTERS}\)| ?${LETTERS}|[a-z]{2,3}(?!\p{L}))?(?:(?: ?[,–-] ?|,? ${AND} )\(${LETTER}\))*`;
const SUPPLEMENT = String.raw`(?: ?[—–-] ?figure ?supplements? ?(?<supplement>\d+)|(?<file> ?[—–-] ?(?:source|video)))?`;
const CITATION = new RegExp(
  String.raw`(?<![a-z])${NAME}(?<number>${NUMBER})${SUPPLEMENT}|\b(?<before>S\d+) Figs?\b`,
  'giu',
);
const NEXT_NUMBER = new RegExp(
  String.raw`${PANELS}(?:(?<range> ?[–−~-] ?| to | through )|,? ?${AND} ?| ?[,、] ?)(?<number>${NUMBER})(?! ?%|\.\d)`,
  'iuy',
);
const SENTENCE_END =
  /(?<!\b(?:figs?|al|e\.g|i\.e|vs|cf|ref|refs|eq|no|ca|approx|suppl?|abb|sp|spp|[a-z])|рис)[.!?][)”’]?(?:\d[\d,–-]*)? (?=[(“]?[^\P{L}\p{Ll}]|\p{L})|[。\n]/giu;
const MAX_RANGE = 30;
/** In characters, how far a sentence is followed either way from the citation. */
const MAX_REACH = 600;

interface Span {
  start: number;
  page: number;
  line: Line;
}

/** Mentions by the number of the figure that they cite. */
export function findMentions(layouts: PageLayout[], join: Joiner): Map<string, Mention[]> {
  const all = layouts.flatMap(({ sheet, text, body }) => text.map((line) => ({ page: sheet.page, line, body })));
  const mentions = new Map<string, Mention[]>();
  // Footnotes and tables interrupt sentences, so the body is read as a stream of its own.
  for (const lines of Map.groupBy(all, ({ line, body }) => sameSize(line, body, 0.08)).values()) {
    const { text, spans } = flow(lines, join);
    const seen = new Set<string>();
    let at = 0;
    for (const match of text.matchAll(CITATION)) {
      while (at + 1 < spans.length && spans[at + 1].start <= match.index) at++;
      const { numbers, end } = citedNumbers(text, match);
      const [from, to] = sentenceAround(text, match.index, end);
      for (const number of numbers.filter((number) => !seen.has(`${number}@${from}`))) {
        seen.add(`${number}@${from}`);
        const mention = {
          page: spans[at].page,
          text: text.slice(from, to).trim(),
          box: locate(spans[at], match.index, end),
        };
        mentions.set(number, [...(mentions.get(number) ?? []), mention]);
      }
    }
  }
  for (const list of mentions.values()) list.sort((a, b) => a.page - b.page);
  return mentions;
}

/** Joins lines into one text, in which a heading ends with a line break. */
function flow(lines: Omit<Span, 'start'>[], join: Joiner): { text: string; spans: Span[] } {
  const parts: string[] = [];
  const spans: Span[] = [];
  let [length, last] = [0, ''];
  for (const [i, { page, line }] of lines.entries()) {
    const before = lines[i - 1]?.line;
    const isAfterHeading =
      before && before.font !== line.font && width(before.box) < 0.8 * width(line.box) && /^\p{Lu}/u.test(line.text);
    const joined = isAfterHeading ? `${last}\n${line.text}` : join(last, line.text);
    const part = joined.slice(0, joined.length - line.text.length);
    parts.push(part);
    length += part.length;
    spans.push({ start: length, page, line });
    last = line.text;
  }
  return { text: parts.join('') + last, spans };
}

function citedNumbers(text: string, match: RegExpExecArray): { numbers: string[]; end: number } {
  const groups: Partial<Record<string, string>> = match.groups ?? {};
  let end = match.index + match[0].length;
  const printed = [groups.before ?? groups.number ?? ''];
  for (NEXT_NUMBER.lastIndex = end; !groups.supplement; end = NEXT_NUMBER.lastIndex) {
    const next = NEXT_NUMBER.exec(text)?.groups as Partial<Record<string, string>> | undefined;
    if (!next?.number) break;
    printed.push(...(next.range ? rangeAfter(printed[printed.length - 1], next.number) : [next.number]));
  }
  return { numbers: groups.file ? [] : printed.map((number) => recordNumber(groups, number)), end };
}

/** "2" and "4" give 3 and 4; "S1" and "3" give S2 and S3. In a thesis, "2-1" is one number. */
function rangeAfter(first: string, last: string): string[] {
  const [, prefix, from] = /^(.*?)(\d+)$/.exec(first) ?? [];
  const count = Number(/\d+$/.exec(last)?.[0]) - Number(from);
  const range =
    count > 0 && count <= MAX_RANGE
      ? Array.from({ length: count }, (_, i) => `${prefix}${Number(from) + i + 1}`)
      : [last];
  return [...range, `${first}-${last}`];
}

function sentenceAround(text: string, start: number, end: number): [number, number] {
  const offset = Math.max(0, start - MAX_REACH);
  const window = text.slice(offset, end + MAX_REACH);
  const ends = [...window.matchAll(SENTENCE_END)]
    .filter((match) => !/^\p{Ll}{2,} /u.test(window.slice(match.index + match[0].length)))
    .map((match) => offset + match.index + match[0].length);
  return [ends.filter((at) => at <= start).at(-1) ?? offset, ends.find((at) => at > end) ?? offset + window.length];
}

/** Takes the characters of a line to be equally wide. */
function locate({ line, start: lineStart }: Span, start: number, end: number): Box {
  const x = (index: number): number =>
    line.box[0] + width(line.box) * Math.min(1, (index - lineStart) / line.text.length);
  return pageBox({ box: [x(start), line.box[1], x(end), line.box[3]], rotation: line.rotation });
}
