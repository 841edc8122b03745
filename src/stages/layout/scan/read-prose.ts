/** The running text of a scan, which only its mentions need. */
import { overlapX, type Box } from '../../../core/geometry.ts';
import { isProse } from '../page/running-text.ts';
import type { Line, Sheet } from '../page/sheet.ts';
import { bodyStyleOf, paragraphsOf, type Paragraph } from '../page/typography.ts';

function proseOf(sheet: Sheet): Paragraph[] {
  const body = bodyStyleOf([sheet]);
  return paragraphsOf(sheet.lines, body).filter((paragraph) => isProse(paragraph, body));
}

/** Whether most of a scan's running text has no text layer. */
export function isUnread(sheet: Sheet): boolean {
  const lines = proseOf(sheet).flatMap((paragraph) => paragraph.lines);
  return 2 * lines.filter(({ text }) => !text).length > lines.length;
}

/** Fills in the text of the sheet's paragraphs, and puts them in the order of reading. */
export async function readProse(sheet: Sheet, read: (box: Box) => Promise<string>): Promise<void> {
  if (!isUnread(sheet)) return;
  const lines = inReadingOrder(proseOf(sheet)).flatMap((paragraph) => paragraph.lines);
  for (const line of lines) line.text ||= await read(line.box);
  sheet.lines = [...new Set<Line>([...lines, ...sheet.lines])];
}

/** Each time the leftmost paragraph that has no other above it. */
function inReadingOrder(paragraphs: Paragraph[]): Paragraph[] {
  const left = new Set(paragraphs.toSorted((a, b) => a.box[0] - b.box[0]));
  const isUnder = ({ box }: Paragraph, other: Paragraph): boolean =>
    other.box[1] < box[1] && overlapX(other.box, box) > 0;
  return paragraphs.map(() => {
    const [next] = [...left].filter((paragraph) => ![...left].some((other) => isUnder(paragraph, other)));
    left.delete(next);
    return next;
  });
}
