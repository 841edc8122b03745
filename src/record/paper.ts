/** How a paper is named, and known again. */
import type { Article } from './article.ts';
import { surnameOf } from './authors.ts';

type Facts = Partial<Article>;

/** A shorter title, such as "Editorial", is shared by many papers. */
const TELLING_TITLE = 25;

/** "Zhu & Lou 2013" or "Kwak et al. 2014". Null without authors. */
export function shortCitation({ authors, year }: Facts): string | null {
  const surnames = (authors ?? []).map(surnameOf);
  if (!surnames.length) return null;
  return [surnames.length > 2 ? `${surnames[0]} et al.` : surnames.join(' & '), year].filter(Boolean).join(' ');
}

/** Two files that share one of these hold the same paper. A preprint has another DOI than its paper, but often its title. */
export function identitiesOf({ doi, title }: Facts): string[] {
  const letters =
    title
      ?.normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') ?? '';
  return [...(doi ? [doi.toLowerCase()] : []), ...(letters.length >= TELLING_TITLE ? [letters] : [])];
}

/** The DOI in what a user has typed or pasted, which may be an address. */
export const doiIn = (typed: string): string | null =>
  /10\.\d{4,9}\/\S+/.exec(typed.replace(/%2F/gi, '/'))?.[0] ?? null;
