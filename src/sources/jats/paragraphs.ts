import type { XmlElement } from '@rgrove/parse-xml';
import { attributeOf, findAll, nameOf } from './xml/elements.ts';
import { FLOATS, textOf } from './xml/text.ts';

export interface Paragraph {
  text: string;
  /** Its cross-references, each with the ids that it points to and its place in the text. */
  links: { ids: string[]; start: number; end: number }[];
}

/** XML forbids these characters, so no text holds them. */
const [OPEN, CLOSE] = ['\u0001', '\u0002'];

/** The running text under `parts`, without captions, tables and references. */
export function readParagraphs(parts: XmlElement[]): Paragraph[] {
  return parts.flatMap((part) => findAll(part, ['p'], [...FLOATS, 'ref-list'])).map(readParagraph);
}

function readParagraph(paragraph: XmlElement): Paragraph {
  const targets: string[][] = [];
  const marked = textOf(paragraph, (element, text) => {
    if (nameOf(element) !== 'xref' || !text.trim() || text.includes(OPEN)) return text;
    const index = targets.push(attributeOf(element, 'rid')?.split(/\s+/) ?? []) - 1;
    return text.replace(text.trim(), (words) => OPEN + String(index) + OPEN + words + CLOSE);
  });
  const links: Paragraph['links'] = [];
  let removed = 0;
  const link = new RegExp(`${OPEN}(\\d+)${OPEN}(.*?)${CLOSE}`, 'g');
  const text = marked.replace(link, (whole, index: string, words: string, at: number) => {
    links.push({ ids: targets[Number(index)], start: at - removed, end: at - removed + words.length });
    removed += whole.length - words.length;
    return words;
  });
  return { text, links };
}
