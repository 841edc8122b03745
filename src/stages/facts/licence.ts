/** Finds the statement of the article's own licence, which is not that of a figure taken from elsewhere. */
import { licenceOf } from '../../record/licence.ts';
import type { Sheet } from '../layout/page/sheet.ts';
import { around } from './blocks.ts';

const CUE = /creative ?commons|creative$|\bCC[ ‐-]?(?:BY|0)\b|^CC$|public domain/i;
const OF_THE_ARTICLE =
  /\bthis (?:is an? )?(?:open.? ?access )?(?:article|work|paper|preprint|manuscript|chapter|thesis|journal)|open.? ?access|the authors?\b|made available under|este (?:é um )?artigo|esta obra|este art[ií]culo/i;
const OF_A_FIGURE =
  /\b(?:reproduced|reprinted|adapted|modified|redrawn) (?:from|with|under)|\b(?:photo|image|picture)s? (?:by|credit|courtesy)/i;
/** In lines, how far a statement runs before and after the licence's name. */
const REACH = { before: 3, after: 7 };

/** The first page is tried first, and then the pages from the last backwards. */
export function findLicence(sheets: Sheet[]): string | null {
  for (const sheet of [...sheets.slice(0, 1), ...sheets.slice(1).reverse()]) {
    for (const [i, { text }] of sheet.lines.entries()) {
      if (!CUE.test(text)) continue;
      const lead = around(sheet, i, REACH.before, 0);
      const statement = around(sheet, i, REACH.before, REACH.after).replace(/(?<=\p{Ll})- (?=\p{Ll})/gu, '');
      const isOwn =
        !OF_A_FIGURE.test(lead) && (sheet.page === 1 || OF_THE_ARTICLE.test(around(sheet, i, REACH.before, 1)));
      const licence = isOwn ? licenceOf(statement) : null;
      if (licence && !/waiver|applies to the data|data associated/i.test(licence.startsWith('CC0') ? statement : ''))
        return licence;
    }
  }
  return null;
}
