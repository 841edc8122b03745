import { mapBox, type Box } from '../../core/geometry.ts';
import type { FoundFigure, Problem } from '../../record/schema.ts';
import { assemble } from './assemble.ts';
import type { Rotation } from './page/boxes.ts';
import { findCaptions } from './captions/captions.ts';
import { impostorTest } from './captions/house-style.ts';
import { withoutFurniture } from './page/furniture.ts';
import { legendsOf } from './captions/legends.ts';
import { findMentions } from './mentions.ts';
import { layOutPage } from './page-figures.ts';
import { missingFigures } from './problems.ts';
import { joinerFor } from './page/line-joining.ts';
import type { Sheet } from './page/sheet.ts';
import { bodyStyleOf } from './page/typography.ts';

export interface Findings {
  figures: FoundFigure[];
  problems: Problem[];
}

/** From a document's pages, all of them and in order, to its figures. */
export function layOut(pages: Sheet[]): Findings {
  const sheets = withoutFurniture(pages);
  const body = bodyStyleOf(sheets);
  const join = joinerFor(sheets);
  const bodies = sheets.map((sheet) => (sheet.isScan ? bodyStyleOf([sheet]) : body));
  const blocks = sheets.map((sheet, i) => findCaptions(sheet, bodies[i]));
  const drafts = sheets.map((sheet, i) => layOutPage(sheet, blocks[i], bodies[i]));
  const isImpostor = impostorTest(drafts, body);
  const layouts = drafts.map((draft, i) => {
    const genuine = blocks[i].filter((block) => !isImpostor(block, blocks[i]));
    return genuine.length < blocks[i].length ? layOutPage(draft.sheet, genuine, draft.body) : draft;
  });
  const { figures: assembled, orphans } = assemble(legendsOf(layouts, join), layouts, join);
  const mentions = findMentions(layouts, join);
  const figures = assembled.map((figure) =>
    onPages({ ...figure, mentions: mentions.get(figure.number ?? '') ?? [] }, sheets),
  );
  const unplaced = orphans.map(({ number, caption }) => ({
    number,
    caption: onPage(caption, sheets),
    mentions: (mentions.get(number ?? '') ?? []).map((mention) => onPage(mention, sheets)),
  }));
  return { figures, problems: missingFigures(figures, unplaced, mentions.keys()) };
}

/** From the coordinates of the sheets to those of the pages. */
function onPage<T extends { page: number; box: Box }>(item: T, sheets: Sheet[]): T {
  return { ...item, box: mapBox(sheets[item.page - 1].toPage, item.box) };
}

function onPages(figure: FoundFigure, sheets: Sheet[]): FoundFigure {
  return {
    ...onPage(figure, sheets),
    rotation: ((figure.rotation + sheets[figure.page - 1].turn) % 360) as Rotation,
    caption: figure.caption && onPage(figure.caption, sheets),
    mentions: figure.mentions.map((mention) => onPage(mention, sheets)),
  };
}
