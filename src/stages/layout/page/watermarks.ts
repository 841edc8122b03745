/** Words stamped across a page. They are told on each page alone, since a file may have only one. */
import { tally } from '../../../core/collections.ts';
import { boundsOf, centre, containsPoint, grow, height, union, width, type Box } from '../../../core/geometry.ts';
import type { PageContent, TextRun } from '../../../sources/pdf/content/content.ts';

/** A line of this many characters is running text, which artwork is never printed across. */
export const LONG_LINE = 45;
/** The share of the page's width from which type is larger than any label. */
const GIANT = 0.06;
/** The share of the page, both ways, over which tiles spread. Artwork keeps within the margins. */
const TILED = 0.9;
/** Level words of ordinary size are suspect only when a page has them more often than this. */
const TILES = 4;

const isSlanted = ({ angle }: TextRun): boolean => Math.abs(Math.sin((angle * Math.PI) / 90)) > 0.1;
const textOf = ({ words }: TextRun): string => words.map(({ text }) => text).join(' ');

/** The visible text of a page, less its watermarks. */
export function withoutWatermarks(page: PageContent): TextRun[] {
  const runs = page.runs.filter(({ visible }) => visible);
  const isGiant = ({ size }: TextRun): boolean => size > GIANT * Math.min(page.width, page.height);
  const texts = runs.map(textOf);
  const repeats = tally(texts, (text) => text);
  const isRepeated = (text: string): boolean => (repeats.get(text) ?? 0) > TILES && /\p{L}{4}/u.test(text);
  const suspects = new Set(runs.filter((run, i) => isSlanted(run) || isGiant(run) || isRepeated(texts[i])));
  if (!suspects.size) return runs;
  const prose = runs
    .filter((run, i) => !suspects.has(run) && texts[i].length > LONG_LINE)
    .map(({ quad, size }): Box => grow(boundsOf(quad), 0, size / 4));
  const crossesProse = ({ words }: TextRun): boolean =>
    words.some(({ quad }) => prose.some((line) => containsPoint(line, centre(boundsOf(quad)))));

  // A slanted tile is cut short at the edge of the page, so its text may differ.
  const stamps = Map.groupBy(suspects, (run) =>
    [run.font, Math.round(run.size), Math.round(run.angle), isSlanted(run) ? '' : textOf(run)].join(),
  );
  const isWatermark = (stamp: TextRun[]): boolean => {
    const spread = union(stamp.map(({ quad }) => boundsOf(quad)));
    const isTiled = width(spread) > TILED * page.width && height(spread) > TILED * page.height;
    return stamp.some(crossesProse) || (isSlanted(stamp[0]) && (isTiled || (isGiant(stamp[0]) && prose.length > 0)));
  };
  const watermarks = new Set([...stamps.values()].filter(isWatermark).flat());
  return runs.filter((run) => !watermarks.has(run));
}
