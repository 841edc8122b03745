import { UNKNOWN_ARTICLE } from '../../record/article.ts';
import type { RunDocument } from '../stage.ts';
import { unknownCharacters } from '../unknown-characters.ts';
import { findFacts } from './find-facts.ts';
import type { facts } from './stage.ts';

export const run: RunDocument<typeof facts> = ({ contents, sheets }) => {
  if (contents.kind === 'jats') return Promise.resolve({ source: contents.article.facts });
  const source = sheets ? findFacts(sheets) : UNKNOWN_ARTICLE;
  const texts = [source.title, source.authors, source.journal].flatMap((fact) => fact ?? []);
  const problems = unknownCharacters(texts, "the paper's details").map((message) => ({ page: null, message }));
  return Promise.resolve({ source, problems });
};
