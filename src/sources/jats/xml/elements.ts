import { XmlElement } from '@rgrove/parse-xml';

/** Without its prefix, which each publisher chooses. */
export const nameOf = ({ name }: XmlElement): string => name.slice(name.indexOf(':') + 1);

export const attributeOf = ({ attributes }: XmlElement, name: string): string | undefined =>
  Object.entries(attributes).find(([key]) => key === name || key.endsWith(`:${name}`))?.[1];

/** All of them, or those with one of `names`. */
export function childrenOf(element: XmlElement | undefined, ...names: string[]): XmlElement[] {
  const children = element?.children.filter((child) => child instanceof XmlElement) ?? [];
  return names.length > 0 ? children.filter((child) => names.includes(nameOf(child))) : children;
}

export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  childrenOf(element, name).at(0);

/** The outermost elements under `element` that have one of `names`, in order. Those named in `skip` are not entered. */
export function findAll(element: XmlElement | undefined, names: string[], skip: string[] = []): XmlElement[] {
  return childrenOf(element).flatMap((child) => {
    if (names.includes(nameOf(child))) return [child];
    return skip.includes(nameOf(child)) ? [] : findAll(child, names, skip);
  });
}

export const find = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  findAll(element, [name]).at(0);
