/** Finds the title: the largest words near the top of the first page, over the authors, that are no masthead. */
import { least } from '../../core/collections.ts';
import { parseLabel } from '../layout/captions/labels.ts';
import type { Joiner } from '../layout/page/line-joining.ts';
import type { Line, Sheet } from '../layout/page/sheet.ts';
import { pitchOf, type BodyStyle } from '../layout/page/typography.ts';
import { authorsOf, bylineUnder, isByline } from './authors.ts';
import { blocksOf, plain, rowsOf, type Block } from './blocks.ts';

export interface Heading {
  title: string;
  page: number;
  authors: string[] | null;
}

interface Printing {
  title: string;
  sheet: Sheet;
  rows: Line[];
  byline: Line[];
}

/** What a journal prints over a title to say what kind of paper it is. */
const KIND =
  /^(?:(?:original|research|review|short|brief|case|mini|full|regular|rapid|data|technical|clinical|systematic|invited|study|open|scientific) ?)*(?:articles?|papers?|reports?|communications?|reviews?|research|study|protocol|notes?|letters?|access|editorial|resource|investigation|abstract|summary|introduction|(?:accepted )?manuscript|title|corrigendum|correction)s?:?$/i;
const MASTHEAD = /\b(?:journal|proceedings|annals|archives|bulletin|ISSN|vol(?:ume)?\.? \d|www|https?|doi)\b/i;
/** A cover sheet or two may come before the title. */
const PAGES = 3;
/** What each trait adds to a block's score, and the least that a title has. */
const SCORE = { size: 3, byline: 2, words: 2, low: -2, masthead: -3, laterPage: -1, enough: 2.9 };

export function findHeading(sheets: Sheet[], body: BodyStyle, join: Joiner, journal: string | null): Heading | null {
  const options = sheets.slice(0, PAGES).flatMap((sheet) => {
    const rows = rowsOf(sheet);
    return blocksOf(rows, isBreak)
      .filter(
        (block) =>
          block.size > 0.97 * body.size &&
          block.rows.length <= 8 &&
          !KIND.test(block.rows[0].text) &&
          !parseLabel(block.rows[0].text),
      )
      .map((block) => {
        const title = tidy(block.rows.map(({ text }) => text).reduce(join));
        const heading = { title, sheet, rows, byline: bylineUnder(block, rows) };
        return { heading, score: scoreOf(block, heading, body, journal) };
      });
  });
  const best = least(options, ({ score }) => (score > SCORE.enough ? -score : Infinity))?.heading;
  // A cover sheet may shorten the list of authors, which then stands in full under the title's second printing.
  const printings = options
    .map(({ heading }) => heading)
    .filter(({ title }) => best && plain(title) === plain(best.title));
  const lists = printings.flatMap(({ byline, rows }) => [authorsOf(byline, rows)].filter((names) => names !== null));
  const authors = least(lists, (names) => (names.includes(journal ?? '') ? Infinity : -names.length)) ?? null;
  return best ? { title: best.title, page: best.sheet.page, authors } : null;
}

function isBreak(upper: Line, lower: Line): boolean {
  const isKind = KIND.test(upper.text) && (upper.font !== lower.font || pitchOf(upper, lower) > 1.3);
  return (
    isKind ||
    (isByline(lower.text) && !isByline(upper.text) && (upper.font !== lower.font || pitchOf(upper, lower) > 1.5)) ||
    (upper.font !== lower.font && pitchOf(upper, lower) > 1.9)
  );
}

function scoreOf(
  { size, box, rows }: Block,
  { title, sheet, byline }: Printing,
  body: BodyStyle,
  journal: string | null,
): number {
  const words = title.match(/\p{Script=Han}{2}|\p{L}{2,}/gu)?.length ?? 0;
  const isMasthead =
    /\b10\.\d{4}/.test(title) ||
    (MASTHEAD.test(title) && words < 10) ||
    (!!journal && plain(title).length < 1.3 * plain(journal).length && plain(title).includes(plain(journal)));
  const isNames = isByline(rows[0].text) && !byline.length;
  const isSure = byline.some(({ text }) => isByline(text));
  if (
    !words ||
    !isLegible(title) ||
    (size < 1.1 * body.size && (!isSure || /^\p{Ll}+ |\p{Ll}\. \p{Lu}.*\p{Ll}\. /u.test(title) || rows.length > 4))
  )
    return -Infinity;
  return (
    SCORE.size * Math.log2(Math.min(size / body.size, words > 3 ? 2.6 : 1.5)) +
    SCORE.byline * (isSure ? 1 : byline.length ? 0.6 : 0) +
    SCORE.words * Math.min(1, (words - 2) / 4) +
    SCORE.low * Math.max(0, box[1] / sheet.height - 0.3) +
    SCORE.masthead * Number(isMasthead || isNames) +
    SCORE.laterPage * Math.min(1.5, sheet.page - 1)
  );
}

/** A font may declare other characters than it draws. */
const isLegible = (text: string): boolean =>
  (text.match(/[\p{L}\p{N} .,:()-]/gu)?.length ?? 0) > 0.85 * text.length && !/\p{Ll}[À-Þ]{2}|[À-Þ]{3}/u.test(text);

/** Without the marks of footnotes, and the state of a paper that is reviewed in the open. */
const tidy = (title: string): string =>
  title
    .replace(/^title: /i, '')
    .replace(/ ?\[(?:v\d|version \d)[^\]]*\]?$/, '')
    .replace(/[ ,]*[*∗†‡☆✩★§\uFFFD][ ,*∗†‡☆✩★§\uFFFD]*$/, '')
    .trim();
