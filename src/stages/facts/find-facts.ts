/** The facts stage: what a paper prints about itself. What it does not print is null. */
import type { Article } from '../../record/article.ts';
import { joinerFor } from '../layout/page/line-joining.ts';
import type { Sheet } from '../layout/page/sheet.ts';
import { bodyStyleOf } from '../layout/page/typography.ts';
import { findDoi } from './doi.ts';
import { findJournal, withoutAuthors } from './journal.ts';
import { findLicence } from './licence.ts';
import { findHeading } from './title.ts';

/** Enough pages to know the body's type and the paper's words. */
const SAMPLE = 8;

/** `sheets` are all of the document's, in order and with their running heads. */
export function findFacts(sheets: Sheet[]): Article {
  const opening = sheets.slice(0, SAMPLE);
  const { journal, year } = findJournal(sheets);
  const heading = findHeading(sheets, bodyStyleOf(opening), joinerFor(opening), journal);
  const title = heading?.title ?? null;
  return {
    doi: findDoi(sheets, title, heading?.page ?? 1),
    title,
    authors: heading?.authors ?? null,
    journal: journal && withoutAuthors(journal, heading?.authors ?? []),
    year,
    licence: findLicence(sheets),
  };
}
