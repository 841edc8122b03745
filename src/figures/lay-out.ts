import { mapBox, type Box } from '../core/geometry';
import type { FoundFigure, Problem } from '../core/record';
import { assemble } from './assemble';
import type { Rotation } from './boxes';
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
  const figures = assembled.map((figure) =>
    onPages({ ...figure, mentions: mentions.get(figure.number ?? '') ?? [] }, sheets),
  );
  return { figures, problems: missingFigures(figures, orphans, mentions.keys()) };
}

/** From the coordinates of the sheets to those of the pages. */
function onPages(figure: FoundFigure, sheets: Sheet[]): FoundFigure {
  const move = <T extends { page: number; box: Box }>(item: T): T => ({
    ...item,
    box: mapBox(sheets[item.page - 1].toPage, item.box),
  });
  return {
    ...move(figure),
    rotation: ((figure.rotation + sheets[figure.page - 1].turn) % 360) as Rotation,
    caption: figure.caption && move(figure.caption),
    mentions: figure.mentions.map(move),
  };
}
