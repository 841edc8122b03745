/** Selecting words by dragging. A browser's own selection loses its way as soon as the pointer leaves a line's box. */
import { least } from '../../core/collections.ts';
import { boundsOf, gapBetween, mapQuad, type Matrix, type Point } from '../../core/geometry.ts';
import type { Identified, TextLine } from '../../record/schema.ts';

/** In screen pixels, how far beside a word a drag may start. */
const REACH = 8;

export interface WordSelection {
  startsAt(at: Point, scale: number): boolean;
  select(from: Point, to: Point, within: Element): void;
}

export function wordSelection(lines: Identified<TextLine>[], toCrop: Matrix): WordSelection {
  const words = lines.flatMap((line, order) => {
    let end = 0;
    return line.words.map(({ text, quad }) => {
      const start = Math.max(line.text.indexOf(text, end), 0);
      end = Math.min(start + text.length, line.text.length);
      return { id: line.id, order, start, end, box: boundsOf(mapQuad(toCrop, quad)) };
    });
  });
  const nearest = (at: Point) => least(words, ({ box }) => gapBetween(box, [...at, ...at]));
  return {
    startsAt: (at, scale) => words.some(({ box }) => gapBetween(box, [...at, ...at]) * scale <= REACH),
    select(from, to, within) {
      const ends = [nearest(from)!, nearest(to)!].sort((a, b) => a.order - b.order || a.start - b.start);
      const [first, last] = ends.map(({ id }) => within.querySelector(`[data-part="${id}"] text`)?.firstChild);
      if (first && last) getSelection()?.setBaseAndExtent(first, ends[0].start, last, ends[1].end);
    },
  };
}
