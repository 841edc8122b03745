/** A panel's class as one string: a class's code, or "GFIG/Kaplan–Meier plot" for one that a user has named under it. */
import { CLASS_NAMES, NODE_NAMES, type ClassCode, type NodeCode } from './taxonomy.ts';

export const MAX_SUBCLASS_CHARACTERS = 60;

export type ClassLabel = ClassCode | `${ClassCode}/${string}`;
export type NodeLabel = NodeCode | ClassLabel;

export interface ClassParts {
  code: ClassCode;
  subclass?: string;
}

export const labelOf = ({ code, subclass }: ClassParts): ClassLabel => (subclass ? `${code}/${subclass}` : code);

export function partsOf(label: ClassLabel): ClassParts {
  const [code, ...name] = label.split('/');
  return { code: code as ClassCode, ...(name.length > 0 && { subclass: name.join('/') }) };
}

/** A name as it is kept: on one line, without hidden characters. */
export const tidyName = (name: string): string =>
  name
    .replace(/\s/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_C}\u200B\uFEFF]/gu, '')
    .replace(/ +/g, ' ')
    .trim()
    .normalize('NFC');

export function isClassLabel(text: string): text is ClassLabel {
  const { code, subclass = 'none' } = partsOf(text as ClassLabel);
  const isNamedWell = subclass !== '' && subclass.length <= MAX_SUBCLASS_CHARACTERS && subclass === tidyName(subclass);
  return Object.hasOwn(CLASS_NAMES, code) && isNamedWell;
}

export const isNodeLabel = (text: string): text is NodeLabel => Object.hasOwn(NODE_NAMES, text) || isClassLabel(text);

export const isUnder = (label: string, node: NodeLabel): boolean =>
  node.includes('/') ? label === node : label.startsWith(node);

export function nameOf(label: ClassLabel): string {
  const { code, subclass } = partsOf(label);
  return subclass ?? CLASS_NAMES[code];
}
