import { UNKNOWN_ARTICLE } from '../../record/article.ts';
import type { RunDocument } from '../stage.ts';
import { findFacts } from './find-facts.ts';
import type { facts } from './stage.ts';

export const run: RunDocument<typeof facts> = ({ contents, sheets }) =>
  Promise.resolve({
    source: contents.kind === 'jats' ? contents.article.facts : sheets ? findFacts(sheets) : UNKNOWN_ARTICLE,
  });
