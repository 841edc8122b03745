import type { FoundFigure, Problem } from '../core/record';
import { assemble } from './assemble';
import { withoutFurniture } from './furniture';
import { legendsOf } from './legends';
import { findMentions } from './mentions';
import { layOutPage } from './page-layout';
import { missingFigures } from './problems';
import { joinerFor } from './prose';
import type { Sheet } from './sheet';
import { bodyStyleOf } from './typography';

export interface Findings {
  figures: FoundFigure[];
  problems: Problem[];
}

/** From a document's pages, all of them and in order, to its figures. */
export function layOut(pages: Sheet[]): Findings {
  const sheets = withoutFurniture(pages);
  const body = bodyStyleOf(sheets);
  const join = joinerFor(sheets);
  const layouts = sheets.map((sheet) => layOutPage(sheet, body));
  const { figures: assembled, orphans } = assemble(legendsOf(layouts, body, join), layouts, join);
  const mentions = findMentions(layouts, body, join);
  const figures = assembled.map((figure) => ({ ...figure, mentions: mentions.get(figure.number ?? '') ?? [] }));
  return { figures, problems: missingFigures(figures, orphans, mentions.keys()) };
}
