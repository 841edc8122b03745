/** JATS and MathML as the plain text that a PDF of them would give. */
import { XmlElement, XmlText, type XmlNode } from '@rgrove/parse-xml';
import { toSuperscript } from '../../../core/superscripts.ts';
import { attributeOf, childOf, childrenOf, nameOf } from './elements.ts';

/** What stands apart from the text that holds it. */
export const FLOATS = ['fig', 'fig-group', 'table-wrap', 'table-wrap-group', 'supplementary-material', 'media'];
const UNPRINTED = ['alt-text', 'long-desc', 'object-id', 'annotation', 'annotation-xml', 'mphantom', 'index-term'];
const BLOCKS = [
  'p',
  'title',
  'label',
  'break',
  'hr',
  'list-item',
  'term',
  'def',
  'fn',
  'disp-formula',
  'td',
  'th',
  'mtd',
];
/** A raised "nd" or "(a)" is no exponent. */
const EXPONENT = /^[\s\dn+\-−‐‑‒–(),.]+$/;

/** What to put in an element's place, given its own text. */
export type Marker = (element: XmlElement, text: string) => string;

export function textOf(element: XmlElement | undefined, mark: Marker = (_, text) => text): string {
  const inside = (parent: XmlElement): string => parent.children.map(read).join('');
  function read(node: XmlNode): string {
    if (node instanceof XmlText) return node.text;
    if (!(node instanceof XmlElement)) return '';
    const name = nameOf(node);
    if (FLOATS.includes(name) || UNPRINTED.includes(name)) return '';
    if (BLOCKS.includes(name)) return ` ${inside(node)} `;
    return mark(node, typeset(node, (part) => (part ? read(part).trim() : '')) ?? inside(node));
  }
  return element
    ? inside(element)
        .replace(/[\u00AD\u200B]/g, '')
        .replace(/\s+/g, ' ')
        .trim()
    : '';
}

const raised = (text: string): string => (EXPONENT.test(text) ? toSuperscript(text) : text);
const grouped = (text: string): string => (/^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`);

/** Undefined for an element that is only its content. */
function typeset(element: XmlElement, read: (part: XmlElement | undefined) => string): string | undefined {
  const parts = (): string[] => childrenOf(element).map(read);
  switch (nameOf(element)) {
    case 'sup':
      return EXPONENT.test(element.text) ? toSuperscript(element.text) : undefined;
    case 'msup':
    case 'msubsup':
      return parts()
        .map((part, i, all) => (i === all.length - 1 ? raised(part) : part))
        .join('');
    case 'mfrac':
      return parts().map(grouped).join('/');
    case 'msqrt':
      return `√${grouped(parts().join(''))}`;
    case 'mfenced':
      return (attributeOf(element, 'open') ?? '(') + parts().join(',') + (attributeOf(element, 'close') ?? ')');
    case 'math':
    case 'mrow':
    case 'msub':
    case 'mover':
    case 'munder':
      return parts().join('');
    case 'alternatives':
      return read(childOf(element, 'math')) || (parts().find(Boolean) ?? '');
    case 'tex-math':
      return element.text.replace(/^.*\\begin\{document\}|\\end\{document\}.*$/gs, '');
  }
}
