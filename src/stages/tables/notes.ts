/** The footnotes under a table. */
import type { Box } from '../../core/geometry.ts';
import type { Joiner } from '../layout/page/line-joining.ts';
import { isPointer } from './labels.ts';
import { textOf, type Band } from './page/phrases.ts';

/** In ems, the most white over the first note and between two lines of notes. */
const WHITE = { first: 1.6, next: 0.9 };

/** Of the lines after a table, those that follow it closely in type no larger than the first one's. */
export function notesOf(after: Band[], table: Box, join: Joiner): string[] {
  const notes: string[] = [];
  const right = Math.max(table[2], ...after.map(({ box }) => box[2]));
  for (const [i, band] of after.entries()) {
    const above = i ? after[i - 1] : undefined;
    const white = (band.box[1] - (above?.box ?? table)[3]) / band.size;
    if (white > (above ? WHITE.next : WHITE.first) || band.size > 1.08 * after[0].size) break;
    const text = textOf(band);
    if (isPointer(text)) continue;
    const wouldFit = above && above.box[2] + band.phrases[0].words[0].box[2] - band.box[0] + 2 * band.size < right;
    if (!notes.length || wouldFit) notes.push(text);
    else notes.push(join(notes.pop() ?? '', text));
  }
  return notes;
}
