import type { FoundFigure, Orphan, Problem } from '../../record/schema.ts';
import { isSupplementary, nameOf } from './captions/labels.ts';
import type { Sheet } from './page/sheet.ts';

/** A longer run of missing numbers is more likely a number misread, or a chapter cut out. */
const MAX_GAP = 6;

/** "3.4" is number 4 of the series "3.". */
function split(number: string): { series: string; index: number } {
  const [, series = number, index] = /^(.*?)(\d+)$/.exec(number) ?? [];
  return { series, index: Number(index) };
}

/** What shows that a figure was missed: a caption without artwork, or a gap in the numbering. */
export function missingFigures(figures: FoundFigure[], orphans: Orphan[], cited: Iterable<string>): Problem[] {
  const found = figures.flatMap(({ number }) => number?.replace(/(?<=\d)[a-z]$/i, '') ?? []);
  const present = new Set(['', ...found.map((number) => split(number).series)]);
  const expected = orphans.filter(
    ({ number }) => !number || present.has(split(number).series) || !isSupplementary(number),
  );
  const problems: Problem[] = expected.map(({ number, caption, mentions }) => ({
    page: caption.page,
    message: `Found the caption of ${number ? nameOf(number) : 'a figure'} but no artwork.`,
    orphan: { number, caption, mentions },
  }));

  const known = new Set([...found, ...orphans.flatMap(({ number }) => number ?? [])]);
  const citedNumbers = new Set(cited);
  for (const [series, numbers] of Map.groupBy(found.map(split), ({ series }) => series)) {
    let previous = 0;
    for (const index of numbers.map(({ index }) => index).sort((a, b) => a - b)) {
      for (let missing = previous + 1; missing < index && index - previous <= MAX_GAP; missing++) {
        const number = `${series}${missing}`;
        if (!known.has(number))
          problems.push({ page: null, message: `${nameOf(number)} is missing from the numbering.` });
      }
      previous = index;
    }
    const after = `${series}${previous + 1}`;
    if (!series && citedNumbers.has(after) && !known.has(after)) {
      problems.push({ page: null, message: `The text cites ${nameOf(after)}, which was not found.` });
    }
  }
  return problems;
}

/** Nothing on a page of artwork without a label shows that it has the right legend. */
export function matchedByOrder(legends: { number: string | null }[]): Problem[] {
  const names = legends.flatMap(({ number }) => (number ? nameOf(number) : [])).join(', ');
  return names
    ? [{ page: null, message: `Legends were matched to unlabelled pages by their order. Check ${names}.` }]
    : [];
}

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]{3}/u;

/** For each page that has such writing, and artwork without a caption. */
export function unreadScripts(figures: FoundFigure[], sheets: Sheet[]): Problem[] {
  return [...new Set(figures.flatMap(({ caption, page }) => (caption ? [] : page)))]
    .filter((page) => sheets[page - 1].lines.some(({ text }) => RIGHT_TO_LEFT.test(text)))
    .map((page) => ({
      page,
      message: 'A caption written from right to left is not read, so a figure here may lack one.',
    }));
}
