/** Lays out the pages of one article, with what only the whole of it shows: its type, its label words and its style of caption. */
import { findCaptions, type CaptionBlock } from './captions/captions.ts';
import { withChapters } from './captions/chapters.ts';
import { impostorTest } from './captions/house-style.ts';
import type { Vocabulary } from './captions/labels.ts';
import { vocabularyOf } from './captions/vocabulary.ts';
import { layOutPage, type PageLayout } from './page-figures.ts';
import { withoutFurniture } from './page/furniture.ts';
import type { Sheet } from './page/sheet.ts';
import { bodyStyleOf } from './page/typography.ts';

export interface Draft {
  /** Their pages are counted from the article's first. */
  layouts: PageLayout[];
  vocabulary: Vocabulary;
  /** The same pages with any caption that is out of style, which may be another article's. */
  unsifted: PageLayout[];
}

export function draftPages(pages: Sheet[]): Draft {
  const sheets = withoutFurniture(pages.map((sheet, i) => ({ ...sheet, page: i + 1 })));
  const body = bodyStyleOf(sheets);
  const bodies = sheets.map((sheet) => (sheet.isScan ? bodyStyleOf([sheet]) : body));
  const draft = (vocabulary?: Vocabulary): { blocks: CaptionBlock[]; layout: PageLayout }[] =>
    withChapters(sheets.map((sheet, i) => findCaptions(sheet, bodies[i], vocabulary))).map((blocks, i) => ({
      blocks,
      layout: layOutPage(sheets[i], blocks, bodies[i]),
    }));
  const first = draft();
  const vocabulary = vocabularyOf(first.map(({ layout }) => layout));
  const drafts = vocabulary.size ? draft(vocabulary) : first;

  const unsifted = drafts.map(({ layout }) => layout);
  const isImpostor = impostorTest(unsifted, body);
  const layouts = drafts.map(({ blocks, layout }) => {
    const genuine = blocks.filter((block) => !isImpostor(block, blocks));
    return genuine.length < blocks.length ? layOutPage(layout.sheet, genuine, layout.body) : layout;
  });
  return { layouts, vocabulary, unsifted };
}
