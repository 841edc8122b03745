import type { FoundFigure, Orphan, Problem } from '../../record/schema.ts';
import { unknownCharacters } from '../unknown-characters.ts';
import { nameOf } from './captions/labels.ts';

/** The captions and mentions that hold a glyph which could not be told. */
export const unknownGlyphs = (figures: Pick<FoundFigure, keyof Orphan>[]): Problem[] =>
  figures.flatMap(({ number, caption, mentions }) => {
    const name = number ? nameOf(number) : 'a figure';
    const about = ({ page, text }: { page: number | null; text: string }, place: string): Problem[] =>
      unknownCharacters([text], `${place} ${name}`).map((message) => ({ page, message }));
    return [
      ...(caption ? about(caption, 'the caption of') : []),
      ...mentions.flatMap((it) => about(it, 'a mention of')),
    ];
  });
