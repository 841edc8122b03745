/** A table's part on one page, and the parts on the pages around it that have no caption of their own. */
import { collide, width } from '../../core/geometry.ts';
import type { Rotation } from '../layout/page/boxes.ts';
import type { Joiner } from '../layout/page/line-joining.ts';
import type { Sheet } from '../layout/page/sheet.ts';
import { gridOf, type Grid } from './grid/grid.ts';
import { repeatsHead } from './grid/stack.ts';
import type { Pages } from './page/pages.ts';
import type { TablePage } from './page/table-page.ts';
import { atFoot, atTop } from './region/locate.ts';
import type { Stretch } from './region/walk.ts';

export interface Part {
  sheet: Sheet;
  rotation: Rotation;
  page: TablePage;
  stretch: Stretch;
  grid: Grid;
}

export interface Search {
  pages: Pages;
  join: Joiner;
  /** The parts that belong to a table already. */
  taken: Part[];
}

/** In points, more than a table's first rule lies under the top of the text area. */
const AT_TOP = 30;
/** The size of type that distances are measured in where there is no caption. */
const SIZE = 9;

export const partOf = (sheet: Sheet, rotation: Rotation, page: TablePage, stretch: Stretch, join: Joiner): Part => ({
  sheet,
  rotation,
  page,
  stretch,
  grid: gridOf(page.material, stretch.box, join),
});

/** The table with which the next page (1) opens or the last one (-1) ends, unless it is taken. */
export async function acrossBreak(
  { sheet, rotation }: Pick<Part, 'sheet' | 'rotation'>,
  direction: 1 | -1,
  { pages, join, taken }: Search,
): Promise<Part | null> {
  const other = pages.sheets[sheet.page - 1 + direction] as Sheet | undefined;
  if (!other?.lines.length) return null;
  const page = await pages.upright(other, rotation);
  const stretch = (direction === 1 ? atTop : atFoot)(page, SIZE);
  if (!stretch?.rows || taken.some((part) => part.sheet === other && collide(part.stretch.box, stretch.box)))
    return null;
  return partOf(other, rotation, page, stretch, join);
}

/** The parts that go on from `part`, or lead up to it, in the order of reading. */
export async function uncaptionedParts(part: Part, direction: 1 | -1, search: Search): Promise<Part[]> {
  const { stretch, page, grid } = part;
  const reachesBreak = direction === 1 ? stretch.endsPage : stretch.box[1] - page.bounds[1] < AT_TOP;
  const next = reachesBreak && (await acrossBreak(part, direction, search));
  if (!next) return [];
  const isAsWide = Math.abs(width(next.stretch.box) / width(stretch.box) - 1) < 0.1;
  const isAlike = isAsWide && Math.abs(next.grid.sides.length - grid.sides.length) <= grid.sides.length / 5;
  if (!isAlike && !repeatsHead(grid, next.grid)) return [];
  search.taken.push(next);
  const further = await uncaptionedParts(next, direction, search);
  return direction === 1 ? [next, ...further] : [...further, next];
}
