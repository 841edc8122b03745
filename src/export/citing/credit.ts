import type { Article } from '../../record/article.ts';
import type { Figure, Panel } from '../../record/schema.ts';
import { partTitle } from '../../record/titles.ts';
import { surnameOf } from '../../record/authors.ts';

/** The name of its file stands in for a title that is not known. */
export type Source = { name: string } & Partial<Article>;

/** "Lovelace et al. (2013). Title. Journal. CC BY 4.0. https://doi.org/…". It holds only what is known. */
export function citationOf({ name, authors, year, title, journal, doi, licence }: Source): string {
  const surnames = authors?.map(surnameOf) ?? [];
  const who = surnames.length > 2 ? `${surnames[0]} et al.` : surnames.join(' and ');
  const [work, when] = [title ?? name, year && `(${year})`];
  const parts = who ? [[who, when], [work]] : [[work, when]];
  const sentences = [...parts, [journal], [licence]].map((words) => words.filter(Boolean).join(' ')).filter(Boolean);
  // A stop after the address would be taken for a part of it.
  return [...sentences.map((text) => text.replace(/(?<![.?!])$/, '.')), ...(doi ? [doiAddress(doi)] : [])].join(' ');
}

export const doiAddress = (doi: string): string =>
  `https://doi.org/${doi.split('/').map(encodeURIComponent).join('/')}`;

export const creditOf = (source: Source, figure: Figure, panel?: Panel): string =>
  `${partTitle(figure, panel)} from ${citationOf(source)}`;
