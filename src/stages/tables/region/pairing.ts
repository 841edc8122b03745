/** Gives each caption its table. */
import { least, sum } from '../../../core/collections.ts';
import { collide } from '../../../core/geometry.ts';
import { isSupplementary } from '../../layout/captions/labels.ts';
import type { TableCaption } from '../captions.ts';
import type { TablePage } from '../page/table-page.ts';
import { locate, SIDES, type Region, type Side } from './locate.ts';

export interface Candidate {
  caption: TableCaption;
  page: TablePage;
}

export interface Pairing extends Candidate {
  side: Side;
  region: Region;
}

/** Captions stand over their tables far more often than anywhere else. */
const PRIOR: Record<Side, number> = { below: 1, beside: 1.1, above: 0.75 };
/** What it adds that the document's other tables are on the same side of their captions. */
const HOUSE_STYLE = 1.5;

/** A paper lists the captions of its supplementary tables without them, and two columns of text look much like a table. */
function isConvincing({ rows, columns, isRuled }: Region, { label }: TableCaption): boolean {
  if (rows >= 2 && columns >= 3) return true;
  return isSupplementary(label.number) ? isRuled && rows >= 2 : isRuled || rows >= 3;
}

/** In the order of the captions. One that has no table is left out. */
export function pair(candidates: Candidate[]): Pairing[] {
  const options = candidates.flatMap(({ caption, page }) =>
    SIDES.flatMap((side): Pairing[] => {
      const region = locate(page, caption.box, caption.lines[0].size, side);
      return region && isConvincing(region, caption) ? [{ caption, page, side, region }] : [];
    }),
  );
  const meritOf = ({ region, side }: Pairing): number => region.merit * PRIOR[side];
  const usual = least(
    ['below', 'above'],
    (side) => -sum(options, (option) => (option.side === side ? meritOf(option) : 0)),
  );
  const rank = (option: Pairing): number =>
    meritOf(option) * (option.side === usual || option.side === 'beside' ? HOUSE_STYLE : 1);
  const chosen: Pairing[] = [];
  for (const option of options.toSorted((a, b) => rank(b) - rank(a))) {
    const clashes = ({ caption, page, region }: Pairing): boolean =>
      caption === option.caption || (page === option.page && collide(region.box, option.region.box, 3));
    if (!chosen.some(clashes)) chosen.push(option);
  }
  return options.filter((option) => chosen.includes(option));
}
