/** The journal and the year, from the citation that a paper prints of itself in its margins. */
import { commonest, least, tally } from '../../core/collections.ts';
import type { Line, Sheet } from '../layout/page/sheet.ts';
import { plain, rowsOf } from './blocks.ts';

const YEAR = /(?<![\d./–-])(?:19[2-9]\d|20[0-4]\d)(?![\d/–-]|\.\d)/;
const MONTH = /^(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|t?ember|ober)?\b/i;
/** What may stand before the journal's name in such a citation. */
const LEAD =
  /^(?:\d+ +(?:\| )?(?=\p{L}{2})(?!.*\(\d{4}\) \d))?(?:.*(?:et al\.?|cite this(?: article)?:|citation:|^\p{L}\. \p{L}[^/]* \/ )[ ,.:/|]*(?:\(?\d{4}\)?[.,]? )?)?/iu;
/** A name of capitalised words, up to a year, a volume or a bar. */
const NAME = /^((?:\d )?\p{Ll}{0,5}\p{Lu}[\p{L}.&:’' -]*?[\p{L}.])[ ,]*(?:[|•●]|\(?\d|vol(?:ume|\.| )|E?ISSN|DOI)/iu;
const NOT_A_NAME =
  /^(?:page|vol|volume|no|article|received|accepted|published|revised|available|downloaded|copyright|doi|fig|figure|table|tel|fax|e?issn|pages|last|date|phone|issue|open access|scheme|history|the authors?|check|https?)\b|\b(?:received|university|department|ltd|inc|publish\w*|licen[cs]e\w*|article)\b/i;
const SMALL_WORDS = /^(?:of|and|in|the|for|on|de|e|y|et|&|für|und|da|do|open|sci\.)$/;
/** The share of a page's height, at its top and foot, in which the citation is looked for. */
const MARGIN = 0.125;
const PAGES = 4;

interface Citation {
  name: string;
  year: number | null;
  score: number;
}

export function findJournal(sheets: Sheet[]): { journal: string | null; year: number | null } {
  const citations = sheets.slice(0, PAGES).flatMap(citationsOn);
  const scores = tally(
    citations,
    ({ name }) => plain(name),
    ({ score }) => score,
  );
  const best = least(citations, ({ name, score }) => {
    const total = scores.get(plain(name)) ?? 0;
    return total >= 2 ? -total - score / 10 : Infinity;
  });
  const dated = citations.filter(({ year }) => year);
  const own = dated.filter(({ name }) => best && plain(name) === plain(best.name));
  return {
    journal: best?.name ?? null,
    year: commonest(own, ({ year }) => year) ?? dateOf(sheets) ?? dated.at(0)?.year ?? null,
  };
}

function citationsOn(sheet: Sheet): Citation[] {
  const rows = rowsOf(sheet);
  const isInMargin = ({ box }: Line): boolean => box[3] < MARGIN * sheet.height || box[1] > (1 - MARGIN) * sheet.height;
  return rows.flatMap((row) => {
    const isCitation = sheet.page === 1 && /^cite this:|\d{4}[,;] ?\d+[:,(].*\bdoi\b/i.test(row.text);
    if (!isInMargin(row) && !isCitation) return [];
    // The volume may have a line of its own under the name.
    const next = rows.find(
      ({ box }) => box[1] > row.box[1] + 3 && box[1] < row.box[3] + 5 && Math.abs(box[0] - row.box[0]) < 2,
    );
    const beside = rows.find(({ box }) => box[0] > row.box[2] && Math.abs(box[1] - row.box[1]) < 2);
    const volume = [next, beside].find(
      (other) => !/\d/.test(row.text) && /^(?:(?:\d{4}, )?vol|\(\d{4}\) \d)/i.test(other?.text ?? ''),
    );
    const text = volume ? `${row.text} ${volume.text}` : row.text;
    const rest = text.replace(LEAD, '');
    const match = NAME.exec(rest);
    const name = match?.[1].replace(new RegExp(` ${MONTH.source.slice(1)}$`, 'i'), '') ?? '';
    const isCapitalised = name.split(' ').every((word) => /[\p{Lu}\d]/u.test(word) || SMALL_WORDS.test(word));
    if (!/\p{L}{3}/u.test(name) || !isCapitalised || NOT_A_NAME.test(name) || MONTH.test(name)) return [];
    const year = YEAR.exec(rest.slice(name.length).replace(/10\.\d{4}\S*|ISSN\S* \S+/g, ''))?.[0];
    const hasVolume = /\d[,;:) (]+e?\d|vol|www\.|doi|ISSN/i.test(rest.slice(name.length));
    return [{ name, year: year ? Number(year) : null, score: (year ? 1 : 0) + (hasVolume ? 1 : 0) || 0.4 }];
  });
}

/** Failing a citation: the date of the issue, of publication, or of the copyright. */
function dateOf(sheets: Sheet[]): number | null {
  const lines = [...sheets.slice(0, 2), ...sheets.slice(2).slice(-2)].flatMap(({ lines }) => lines);
  for (const cue of [
    /^(?=.*\| (?:Volume|Vol\.) \d)/,
    /\b(?:published|posted|publicado)(?: online| on)?:? (?=\S+ \S+ \d{4}|\d)/i,
    /(?:©|copyright)(?=.{0,30}\d{4})|(?=\d{4} The Author)/i,
  ]) {
    for (const { text } of lines) {
      const at = text.search(cue);
      const year = at < 0 ? undefined : /(?<!\d)(?:19|20)\d\d(?!\d)/.exec(text.slice(at))?.[0];
      if (year) return Number(year);
    }
  }
  return null;
}

/** A running head may open with the surname of one author or of two, and no "et al." to set it off. */
export function withoutAuthors(journal: string, authors: string[]): string {
  const surnames = authors.slice(0, 2).map((name) => name.split(' ').at(-1));
  const lead = [surnames.join(' and '), surnames[0]].find(
    (names) => names && journal.startsWith(names) && journal !== names,
  );
  return journal.slice(lead?.length ?? 0).replace(/^[., ]+/, '');
}
