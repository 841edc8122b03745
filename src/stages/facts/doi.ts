/** Tells the article's own DOI from those of its references, figures, data and reviews. */
import { least, sum } from '../../core/collections.ts';
import { overlapX } from '../../core/geometry.ts';
import type { Line, Sheet } from '../layout/page/sheet.ts';
import { around, plain } from './blocks.ts';

const DOI = /(?<![\d.])10\. ?\d{4,5} ?\/ ?(?:[^\s"|,;]|;(?=\S))*/gu;
/** The number of a figure, a table or an abstract, after an article's own number of five digits or more. */
const COMPONENT = /(?<=[a-z]\.\d{5,})\.[gts]?0\d\d$/i;
const OF_ANOTHER =
  /(?:original article|related|refers to|correction to|erratum|comment on|companion|see also|dataset|data (?:are|is)|deposited|registration|addendum to)[^.]{0,70}$/i;
const CITE =
  /cite this|online version|supporting information[^.]*$|how to cite|to link to this|citation:|cite as|como citar|supplementary (?:information|material|data)[^.]*$/i;
const REFERENCES = /^(?:\d\.? )?(?:references?(?: and notes| cited)?|literature cited|bibliography|refer[eê]ncias)$/i;
/** What each place adds to a DOI's score, and the least that the article's own has. */
const SCORE = { margin: 2, titlePage: 2, inText: 0.5, alone: 1, withTitle: 3, cited: 1.5, ofAnother: -3, enough: 2 };
/** The share of a page's height, at its top and foot, in which running heads stand. */
const MARGIN = 0.1;

interface Sighting {
  doi: string;
  score: number;
}

export function findDoi(sheets: Sheet[], title: string | null, titlePage: number): string | null {
  const sightings = sheets.flatMap((sheet) => sightingsOn(sheet, plain(title ?? '').slice(0, 40), titlePage));
  const dois = [...new Set(sightings.map(({ doi }) => doi))];
  // One that is cut short at the end of a line counts for the whole, and an earlier version for the latest.
  const countsFor = (seen: string, doi: string): boolean => {
    const [a, b] = [seen.toLowerCase(), doi.toLowerCase()];
    const isOlder = /\.\d$/.test(a) && a.slice(0, -1) === b.slice(0, -1) && a < b;
    return a === b || isOlder || (b.startsWith(a) && !/\d$/.test(a));
  };
  const scoreOf = (doi: string): number => sum(sightings, (seen) => (countsFor(seen.doi, doi) ? seen.score : 0));
  return least(dois, (doi) => (scoreOf(doi) >= SCORE.enough ? -scoreOf(doi) : Infinity)) ?? null;
}

function sightingsOn(sheet: Sheet, title: string, titlePage: number): Sighting[] {
  const { lines, height, page } = sheet;
  const references = lines.findIndex(({ text }) => REFERENCES.test(text));
  return lines.flatMap(({ text, box, rotation }, i) =>
    [...text.matchAll(DOI)].flatMap((match): Sighting[] => {
      const isAtEnd = match.index + match[0].length === text.length;
      const printed = tidy(match[0] + (isAtEnd ? restOf(match[0], lines.at(i + 1)?.text ?? '') : ''));
      const doi = printed.replace(COMPONENT, '');
      if (!/\/.*\d/.test(doi)) return [];
      const lead = (count: number): string => `${around(sheet, i - 1, count, 0)} ${text.slice(0, match.index)}`;
      const isInMargin = rotation !== 0 || box[3] < MARGIN * height || box[1] > (1 - MARGIN) * height;
      const isReference = references >= 0 && i > references && !isInMargin;
      const isLabelled =
        /^(?:[^.]*\bdoi\b|.*\b(?:19|20)\d\d\b.*\bdoi\b|https?:|10\.)/i.test(text) &&
        !/^\(doi|^\[?\d+[.\]] |^http\S+\.$/.test(text);
      const hasTitle =
        title.length > 15 && (page !== titlePage || isLabelled) && plain(around(sheet, i, 6, 3)).includes(title);
      const standsAlone =
        /^(?:doi:? ?|https?:\/\/\S*)?$/i.test(text.slice(0, match.index)) && isAtEnd && !text.endsWith('.');
      const place =
        (page === titlePage || (standsAlone && page <= titlePage + 2)) && !isReference
          ? isLabelled
            ? SCORE.titlePage
            : SCORE.inText
          : 0;
      const isRunning = isInMargin && (page === titlePage || standsApart(lines[i], lines));
      const score =
        Math.max(place, isRunning ? SCORE.margin : 0) +
        (standsAlone && place ? SCORE.alone : 0) +
        (hasTitle && !(standsAlone && place) ? SCORE.withTitle : 0) +
        (CITE.test(lead(3)) || CITE.test(around(sheet, i + 1, 0, 0)) ? SCORE.cited : 0) +
        (doi !== printed ? SCORE.inText : 0) +
        (OF_ANOTHER.test(lead(0)) && !isRunning ? SCORE.ofAnother : 0);
      return score ? [{ doi, score }] : [];
    }),
  );
}

/** The last of a page's references may reach into the margin, but has others close over it. */
const standsApart = (line: Line, lines: Line[]): boolean =>
  lines.filter(
    ({ box, rotation }) =>
      rotation === line.rotation && overlapX(box, line.box) > 0 && Math.abs(box[1] - line.box[1]) < 3 * line.size,
  ).length <= 2;

/** An address breaks after a mark of punctuation, and goes on in the next line's first word. */
function restOf(start: string, next: string): string {
  const word = /^[\w./()-]+/.exec(next)?.[0] ?? '';
  const isBroken = /[/-]$/.test(start) || (/\.$/.test(start) && /^[a-z\d]\S*\d/.test(word) && !/^\d+\.$/.test(word));
  return isBroken ? word : '';
}

function tidy(printed: string): string {
  const doi = printed
    .replaceAll(' ', '')
    .replace(/[‐-―−]/g, '-')
    .replace(/\/-\/DC\w+.*|\/(?:full|abstract|suppinfo)\b.*/, '')
    .replace(/[.:\]]+$/, '');
  return doi.endsWith(')') && doi.split(')').length > doi.split('(').length ? tidy(doi.slice(0, -1)) : doi;
}
