/** One file may hold several articles, or an article and a supplement, each of which numbers its figures afresh. */
import { least } from '../../core/collections.ts';
import { titleOf } from './artwork/loose-art.ts';
import { isPictorial } from './artwork/pictorial.ts';
import { isBare } from './captions/captions.ts';
import { POINTER } from './captions/labels.ts';
import type { PageLayout } from './page-figures.ts';
import { bodyStyleOf, sameSize } from './page/typography.ts';

const SUPPLEMENT_HEADING = /^(?:electronic |online )?(?:supplement|supporting (?:information|online))/i;

/** The index of each article's first page. */
export function articleStarts(layouts: PageLayout[]): number[] {
  const starts = [0];
  let seen = new Set<string>();
  let lastAt = 0;
  for (const [at, { captions, sheet }] of layouts.entries()) {
    const numbers = captions
      .filter((block) => !isBare(block) && block.label.wording === 'caption' && !POINTER.test(block.label.rest))
      .filter(({ art, label }) => art && !label.part && (!seen.size || isPictorial(art.box, sheet)))
      .flatMap(({ label }) => label.number?.match(/^\d+$/) ?? []);
    if (numbers.includes('1') && seen.has('1')) {
      const between = layouts.slice(lastAt + 1, at + 1);
      const first = least(between.toReversed(), (layout) => -signsOfStart(layout, layouts[layout.sheet.page - 2]));
      // A figure's further page may repeat its label, so a second "Figure 1" straight after the first needs a sign.
      if (first && (seen.size > 1 || signsOfStart(first, layouts[first.sheet.page - 2]) > 0)) {
        starts.push(first.sheet.page - 1);
        seen = new Set();
      }
    }
    for (const number of numbers) seen.add(number);
    if (numbers.length) lastAt = at;
  }
  return starts;
}

/** Counts what changes where another article starts. */
function signsOfStart({ sheet, body }: PageLayout, before: PageLayout): number {
  const [own, earlier] = [sheet, before.sheet].map((page) => bodyStyleOf([page]));
  const signs = [
    !!titleOf(sheet, own) && !!titleOf(sheet, body),
    opensSupplement(sheet),
    Math.abs(sheet.width * sheet.height - before.sheet.width * before.sheet.height) > sheet.width,
    !sheet.lines.some(({ font }) => font === earlier.font) && !sameSize(own, earlier),
  ];
  return signs.filter(Boolean).length;
}

export const opensSupplement = ({ lines, height }: PageLayout['sheet']): boolean =>
  lines.some(({ text, box }) => box[3] < height / 3 && SUPPLEMENT_HEADING.test(text));
