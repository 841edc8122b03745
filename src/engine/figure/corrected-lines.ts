import { iou, type Box, type Point, type Quad } from '../../core/geometry.ts';
import { plainLine } from '../../record/blanks.ts';
import { withFields } from '../../record/corrections.ts';
import { liesIn } from '../../record/panel-text.ts';
import type { Identified, TextLine, Word } from '../../record/schema.ts';
import type { FigureInputs } from '../../stages/stage.ts';
import { placeOf, saidOf, withCorrected } from './parts.ts';
import type { Computed, FigureState } from './state.ts';

/** Nothing but rounding lies between the two. */
const isUnmoved = (a: Pick<TextLine, 'quad'>, b: Pick<TextLine, 'quad'>): boolean =>
  iou(placeOf(a), placeOf(b)) > 0.999;

export function outlinesOf({ corrections }: FigureState): FigureInputs['outlines'] {
  return saidOf<TextLine>(corrections, 'text').flatMap(({ id, isRemoved, set: { quad, text } }) =>
    quad && text === undefined && !isRemoved ? { id, quad } : [],
  );
}

export function correctedLines(
  { corrections }: FigureState,
  { text = [], readings = [] }: Computed,
  frame: Box,
): Identified<TextLine>[] {
  return withCorrected(text, saidOf<TextLine>(corrections, 'text'), ({ id, seen, set }, twin) => {
    const found = twin ?? { id, ...plainLine(seen.quad!), ...seen };
    const quad = set.quad ?? found.quad;
    const base = readings.find((reading) => reading.id === id && isUnmoved(reading, { quad })) ?? found;
    const line = withFields({ ...base, ...(set.text !== undefined && { confidence: 1 }) }, set);
    const words = spreadWords(line.text, quad);
    const keepsPlaces = isUnmoved(base, line) && words.length === base.words.length;
    if (!twin && !liesIn(line, { box: frame })) return null;
    return { ...line, words: keepsPlaces ? words.map(({ text }, i) => ({ ...base.words[i], text })) : words };
  });
}

/** Gives each word the share of the line that its characters take. */
function spreadWords(text: string, [topLeft, topRight, bottomRight, bottomLeft]: Quad): Word[] {
  const along = (from: Point, to: Point, at: number): Point => [
    from[0] + ((to[0] - from[0]) * at) / text.length,
    from[1] + ((to[1] - from[1]) * at) / text.length,
  ];
  const top = (at: number) => along(topLeft, topRight, at);
  const bottom = (at: number) => along(bottomLeft, bottomRight, at);
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index: start }) => {
    const end = start + word.length;
    return { text: word, quad: [top(start), top(end), bottom(end), bottom(start)] };
  });
}
