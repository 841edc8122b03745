/** Says where a glyph could not be told, so that no U+FFFD stands in the record unexplained. */
import { UNKNOWN } from '../sources/pdf/text/glyphs/alphabet.ts';

const CONTEXT = new RegExp(`.{0,20}${UNKNOWN}.{0,20}`, 'su');

/** A sentence about the first such glyph in `texts`, if there is one. `place` follows "in". */
export function unknownCharacters(texts: string[], place: string): string[] {
  const [context] = texts.flatMap((text) => (text.includes(UNKNOWN) ? (CONTEXT.exec(text) ?? []) : []));
  return context ? [`A character in ${place} could not be read, and stands as ${UNKNOWN}: “${context.trim()}”.`] : [];
}
