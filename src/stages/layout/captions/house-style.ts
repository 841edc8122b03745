import { commonest } from '../../../core/collections.ts';
import { isBare, type CaptionBlock } from './captions.ts';
import { POINTER } from './labels.ts';
import type { PageLayout } from '../page-figures.ts';
import { isBodyStyle, type BodyStyle } from '../page/typography.ts';

const styleOf = ({ label, lines: [first] }: CaptionBlock): string =>
  `${label.printed.replace(/[\d ]/g, '')} ${first.firstFont} ${Math.round(first.size)}`;

/**
 * A document sets all of its captions alike. So a line that names a figure in some other way, where that figure has a
 * regular caption elsewhere, only refers to it: from a table, a heading or the start of a paragraph.
 */
export function impostorTest(
  layouts: PageLayout[],
  body: BodyStyle,
): (block: CaptionBlock, onPage: CaptionBlock[]) => boolean {
  const placed = layouts.flatMap(({ captions }) =>
    captions.filter(({ art, label }) => art && !POINTER.test(label.rest)),
  );
  const style = commonest(placed, styleOf);
  const regular = new Set(
    placed.filter((block) => styleOf(block) === style && !isBare(block)).map(({ label }) => label.number),
  );

  return (block, onPage) => {
    const { label, lines } = block;
    if (label.kind === 'table' || !regular.has(label.number) || styleOf(block) === style || POINTER.test(label.rest))
      return false;
    // A bare label alone on its page marks further artwork, and a supplement may number its figures afresh.
    if (isBare(block)) return onPage.length > 1;
    return /\d$/.test(label.printed) || (isBodyStyle(lines[0], body) && lines[0].firstFont === body.font);
  };
}
