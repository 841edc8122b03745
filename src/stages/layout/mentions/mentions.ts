/** The sentences that cite each figure. */
import { width, type Box } from '../../../core/geometry.ts';
import type { Mention as AnyMention } from '../../../record/schema.ts';
import type { PageLayout } from '../page-figures.ts';
import type { Joiner } from '../page/line-joining.ts';
import { pageBox, type Line } from '../page/sheet.ts';
import { sameSize } from '../page/typography.ts';
import { citationsIn, type Context } from './citations.ts';
import { sentenceAround } from './sentences.ts';

interface Span {
  start: number;
  page: number;
  line: Line;
}

/** One from XML has no place. */
type Mention = AnyMention & { page: number; box: Box };

/** Mentions by the number of the figure that they cite. */
export function findMentions(layouts: PageLayout[], join: Joiner, context: Context): Map<string, Mention[]> {
  const all = layouts.flatMap(({ sheet, text, body }) => text.map((line) => ({ page: sheet.page, line, body })));
  const mentions = new Map<string, Mention[]>();
  // Footnotes and tables interrupt sentences, so the body is read as a stream of its own.
  for (const lines of Map.groupBy(all, ({ line, body }) => sameSize(line, body, 0.08)).values()) {
    const { text, spans } = flow(lines, join);
    const bySentence = new Map<string, Mention>();
    for (const { number, panels, start, end } of citationsIn(text, context)) {
      const span = spans.findLast((span) => span.start <= start) ?? spans[0];
      const [from, to] = sentenceAround(text, start, end);
      const mention = bySentence.get(`${number}@${from}`);
      if (mention) mention.panels = [...new Set([...(mention.panels ?? []), ...panels])];
      else {
        const first = { page: span.page, text: text.slice(from, to).trim(), box: locate(span, start, end), panels };
        bySentence.set(`${number}@${from}`, first);
        mentions.set(number, [...(mentions.get(number) ?? []), first]);
      }
    }
  }
  for (const list of mentions.values()) list.sort((a, b) => a.page - b.page);
  return mentions;
}

/** "Figure 1b" has the sentences that cite that part of Figure 1, or all of it. */
export function mentionsOf(number: string | null, mentions: Map<string, AnyMention[]>): AnyMention[] {
  const [, whole, part] = /^(.*\d)([a-z])$/i.exec(number ?? '') ?? [];
  if (!part) return mentions.get(number ?? '') ?? [];
  return (mentions.get(whole) ?? [])
    .filter(({ panels = [] }) => !panels.length || panels.some((panel) => panel.toLowerCase() === part.toLowerCase()))
    .map((mention) => ({ ...mention, panels: [] }));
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

/** Takes the characters of a line to be equally wide. */
function locate({ line, start: lineStart }: Span, start: number, end: number): Box {
  const x = (index: number): number =>
    line.box[0] + width(line.box) * Math.min(1, (index - lineStart) / line.text.length);
  return pageBox({ box: [x(start), line.box[1], x(end), line.box[3]], rotation: line.rotation });
}
