/** Gives the many wordings of a licence one name each. */

/** Spaces are taken out first, since a line may break anywhere in an address. */
const ADDRESS =
  /creative-?commons\.org\/(?:licen[cs]es\/(?<terms>by(?:-?(?:nc|nd|sa))*)|publicdomain\/(?<gift>zero|mark))(?:\/(?<version>[1-4]\.[05]))?/;
const SHORT_NAME =
  /\bCC[ -]?(?:(?<zero>0)\b|BY(?<terms>(?:[ -]{0,2}(?:NC|ND|SA))*)\b)(?:[ )-]{0,2}(?<version>[1-4]\.[05]))?/;
const FULL_NAME =
  /creativecommons[^.]{0,30}?(?:attribution|atribui[çc][ãa]o|atribuci[óo]n|reconocimiento|namensnennung|(?<zero>zero|publicdomain))/;
const TERMS = {
  NC: /non-?commercial|n[ãa]o-?comercial|no-?comercial|nicht-?kommerziell/,
  ND: /no-?deriv|semderiva|sin(?:obra)?derivada|keinebearbeitung/,
  SA: /share-?alike|compartilhaigual|compartirigual|weitergabeuntergleichen/,
};
const PUBLIC_DOMAIN = /(?:article|work)[^.]{0,80}(?:is|placed) in the public domain/i;
/** In characters, how far a licence's name runs on after "Attribution", and how far off its address may stand. */
const REACH = { name: 70, address: 400 };

interface Named {
  name: string;
  version: string | undefined;
  /** Among the characters that are no spaces. */
  at: number;
}

/**
 * The licence that a statement or an address grants: "CC BY 4.0", "CC BY-NC", "CC0 1.0" or "Public domain". Null if it
 * names none. The first one named counts, as a waiver that follows is for the article's data.
 */
export function licenceOf(statement: string): string | null {
  const text = statement.normalize('NFKC').replace(/[‐-―−]/g, '-');
  const packed = text.replace(/\s+/g, '').toLowerCase();
  const named = [byAddress(packed), byShortName(text), byFullName(packed)].filter((found) => found !== null);
  const first = named.toSorted((a, b) => a.at - b.at).at(0);
  if (!first) return PUBLIC_DOMAIN.test(text) ? 'Public domain' : null;
  // "The Attribution License" is also said loosely of a stricter one, which its address or short name then spells out.
  const exact = named.filter(({ name, at }) => name.startsWith(first.name) && at - first.at < REACH.address);
  const { name } = exact.reduce((a, b) => (b.name.length > a.name.length ? b : a));
  const version = exact.find((other) => other.name === name && other.version)?.version;
  return version && name.startsWith('CC') ? `${name} ${version}` : name;
}

const attribution = (has: (term: keyof typeof TERMS) => boolean): string =>
  ['CC BY', ...(['NC', 'ND', 'SA'] as const).filter(has)].join('-');

function byAddress(packed: string): Named | null {
  const match = ADDRESS.exec(packed);
  if (!match?.groups) return null;
  const { terms, gift, version } = match.groups;
  const name = terms
    ? attribution((term) => terms.includes(term.toLowerCase()))
    : gift === 'zero'
      ? 'CC0'
      : 'Public domain';
  return { name, version, at: match.index };
}

function byShortName(text: string): Named | null {
  const match = SHORT_NAME.exec(text);
  if (!match?.groups) return null;
  const { zero, terms, version } = match.groups;
  const at = text.slice(0, match.index).replace(/\s+/g, '').length;
  return { name: zero ? 'CC0' : attribution((term) => terms.includes(term)), version, at };
}

function byFullName(packed: string): Named | null {
  const match = FULL_NAME.exec(packed);
  if (!match) return null;
  const rest = packed.slice(match.index + match[0].length).slice(0, REACH.name);
  // Some publishers put the restriction after the name: "…License, which permits non-commercial use".
  const name = match.groups?.zero ? 'CC0' : attribution((term) => TERMS[term].test(rest));
  return { name, version: /^[^(]*?([1-4]\.[05])(?!\d)/.exec(rest)?.[1], at: match.index };
}

/** "CC BY" of "CC BY 4.0": what a filter goes by. */
export const licenceFamily = (licence: string): string => licence.replace(/ [\d.]+$/, '');
