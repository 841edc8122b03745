/** The facts of a paper by which the library is filtered. */
import type { Article } from '../../record/article.ts';
import { licenceFamily } from '../../record/licence.ts';

export const FACETS = ['licence', 'year', 'journal'] as const;
export type Facets = Partial<Record<(typeof FACETS)[number], string>>;
/** Stands for a fact that the paper does not print. */
export const UNSTATED = 'unstated';

export const facetsOf = ({ licence, year, journal }: Partial<Article> = {}): Required<Facets> => ({
  licence: licence ? licenceFamily(licence) : UNSTATED,
  year: year ? String(year) : UNSTATED,
  journal: journal ?? UNSTATED,
});
