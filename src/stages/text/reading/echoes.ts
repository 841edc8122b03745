/** A figure repeats its words, so a clear one helps to read a blurred one. Numbers count only by their form. */
import type { TextLine } from '../../../record/schema.ts';

// Chosen on validation figures.
const LEAST_CONFIDENCE = 0.7;
const ECHO = 8;

const formsOf = (text: string) => text.replace(/\d/gu, '0').match(/\S{2,}/gu) ?? [];

/** Gives, for one of `lines`, how much the others favour a text in its place. */
export function echoesIn(lines: TextLine[]): (line: TextLine | null) => (text: string) => number {
  const sayers = new Map<string, TextLine[]>();
  for (const line of lines.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)) {
    for (const form of formsOf(line.text)) sayers.set(form, [...(sayers.get(form) ?? []).slice(-1), line]);
  }
  return (line) => (text) => {
    // Otherwise dropping a letter, or cutting a word in two, could pass for an echo.
    if (text.split(' ').length !== line?.words.length || text.length < line.text.length) return 1;
    const known = (text: string) => formsOf(text).filter((form) => sayers.get(form)?.some((it) => it !== line)).length;
    return ECHO ** (known(text) - known(line.text));
  };
}
