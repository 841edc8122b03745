/** Word processors leave spaces in "Figure 3. 1" and "Figure 3 - 1". Only the other captions tell that from "Figure 3. 5 Hz". */
import type { CaptionBlock } from './captions.ts';

const INDEX = /^[-–]? ?(\d{1,2})(?:[.:]|(?= |$))(?: [-–—])?(?: |$)/;

/** The captions of each page, with their numbers whole. */
export function withChapters(pages: CaptionBlock[][]): CaptionBlock[][] {
  const figures = pages.flat().filter(({ label }) => label.kind === 'figure');
  const split = figures.filter(({ label }) => label.number && INDEX.test(label.rest));
  const startsAtOne = split.some(({ label }) => /^\W*1\W+\p{Lu}\p{Ll}|^\W*1\W*$/u.test(label.rest));
  const chapters = new Set(split.map(({ label }) => label.number));
  if (2 * split.length <= figures.length || !(startsAtOne || chapters.size < split.length)) return pages;
  return pages.map((blocks) => blocks.map((block) => (split.includes(block) ? joined(block) : block)));
}

function joined(block: CaptionBlock): CaptionBlock {
  const { label, lines } = block;
  const [printed, index] = INDEX.exec(label.rest) ?? [''];
  const rest = label.rest.slice(printed.length);
  const number = `${label.number}${label.printed.endsWith('.') ? '.' : '-'}${index}`;
  const { text } = lines[0];
  return { ...block, label: { ...label, number, rest, printed: text.slice(0, text.length - rest.length).trim() } };
}
