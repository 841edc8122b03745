import { mapBox, type Box } from '../../core/geometry.ts';
import { roundBox } from '../../record/coordinates.ts';
import type { FoundFigure, Mention, Problem } from '../../record/schema.ts';
import { articleStarts, opensSupplement } from './articles.ts';
import { assemble } from './assemble.ts';
import { legendsOf } from './captions/legends.ts';
import { draftPages, type Draft } from './draft-pages.ts';
import { findMentions, mentionsOf } from './mentions/mentions.ts';
import type { Rotation } from './page/boxes.ts';
import { joinerFor } from './page/line-joining.ts';
import type { Sheet } from './page/sheet.ts';
import { leavesOf } from './page/spreads.ts';
import { matchedByOrder, missingFigures } from './problems.ts';

export interface Findings {
  figures: FoundFigure[];
  problems: Problem[];
}

interface Article extends Findings {
  /** By number, also of figures that it does not hold. */
  mentions: Map<string, Mention[]>;
}

/** From a document's pages, all of them and in order, to its figures. */
export function layOut(pages: Sheet[]): Findings {
  const leaves = leavesOf(pages);
  const whole = draftPages(leaves);
  const starts = articleStarts(whole.unsifted);
  const articles: Article[] = [];
  for (const [i, start] of starts.entries()) {
    const sheets = leaves.slice(start, starts[i + 1]);
    const article = articleOf(starts.length > 1 ? draftPages(sheets) : whole, sheets);
    const isSupplement = opensSupplement(sheets[0]) || !article.mentions.size;
    if (i && isSupplement) citeAsSupplement(article, articles[i - 1]);
    articles.push(article);
  }
  return {
    figures: articles.flatMap(({ figures }) => figures),
    problems: articles.flatMap(({ problems }) => problems),
  };
}

function articleOf({ layouts, vocabulary }: Draft, sheets: Sheet[]): Article {
  /** From the coordinates of the article's sheets to those of the file's pages. */
  const onPage = <T extends { page: number; box: Box }>(item: T): T => {
    const { page, toPage } = sheets[item.page - 1];
    return { ...item, page, box: mapBox(toPage, item.box) };
  };
  const join = joinerFor(layouts.map(({ sheet }) => sheet));
  const legends = legendsOf(layouts, join);
  const { figures: assembled, orphans, guessed } = assemble(legends, layouts, join);
  const numbers = new Set(legends.flatMap(({ number }) => number ?? []));
  const cited = findMentions(layouts, join, { numbers, vocabulary });
  const mentions = new Map([...cited].map(([number, own]) => [number, own.map(onPage)]));

  const figures = assembled.map((figure): FoundFigure => {
    const { turn, toPage } = sheets[figure.page - 1];
    return {
      ...onPage(figure),
      ...(figure.excluded && { excluded: figure.excluded.map((box) => roundBox(mapBox(toPage, box))) }),
      rotation: ((figure.rotation + turn) % 360) as Rotation,
      caption: figure.caption && onPage(figure.caption),
      mentions: mentionsOf(figure.number, mentions),
    };
  });
  const unplaced = orphans.map(({ number, caption }) => ({
    number,
    caption: onPage(caption),
    mentions: mentionsOf(number, mentions),
  }));
  return {
    figures,
    problems: [...missingFigures(figures, unplaced, mentions.keys()), ...matchedByOrder(guessed)],
    mentions,
  };
}

/** What a supplement calls "Fig. 1", its article calls "Supplementary Fig. 1". */
function citeAsSupplement({ figures }: Article, main: Article): void {
  for (const figure of figures) {
    const number = `S${figure.number}`;
    if (!main.figures.some((own) => own.number === number))
      figure.mentions.unshift(...mentionsOf(number, main.mentions));
  }
}
