/** Pages whose words are not typed, and can be had only from their pixels. */
import { sum } from '../../../core/collections.ts';
import { area, height, width } from '../../../core/geometry.ts';
import type { PageContent } from './content.ts';

/** A scan covers this share of its page, and has no more typed characters than a library's stamp. */
const SCAN = { cover: 0.7, characters: 300 };
/** In points, the least and the most height of a letter; and the fewest letters in a row that make a line. */
const LETTER = { least: 2, most: 14, inRow: 15 };

function hasFewCharacters({ runs }: PageContent): boolean {
  return sum(runs, ({ visible, words }) => (visible ? sum(words, ({ text }) => text.length) : 0)) < SCAN.characters;
}

/** A page that is one large figure passes too; only its pixels tell the two apart. */
export function mayBeScan(page: PageContent): boolean {
  const covered = sum(page.marks, ({ kind, box }) => (kind === 'picture' ? area(box) : 0));
  return covered > SCAN.cover * page.width * page.height && hasFewCharacters(page);
}

/** Whether its letters are drawn as shapes. Unlike the points of a chart, those follow each other along a baseline. */
export function isOutlined(page: PageContent): boolean {
  if (!hasFewCharacters(page)) return false;
  const letters = page.marks.filter(({ box }) => height(box) > LETTER.least && height(box) < LETTER.most);
  let [inRow, inLines] = [1, 0];
  for (const [i, { box }] of letters.entries()) {
    const last = letters[i - 1]?.box ?? box;
    const isNext = Math.abs(box[3] - last[3]) < LETTER.most / 2 && Math.abs(box[0] - last[2]) < LETTER.most;
    const isTurned = Math.abs(box[2] - last[2]) < LETTER.most / 2 && Math.abs(box[3] - last[1]) < LETTER.most;
    inRow = (isNext || isTurned) && width(box) < LETTER.most ? inRow + 1 : 1;
    if (inRow > LETTER.inRow && Math.abs(area(box) - area(last)) > 0.1 * area(box)) inLines++;
  }
  return inLines > LETTER.inRow;
}
