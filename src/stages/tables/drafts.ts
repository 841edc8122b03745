/** Finds each table's caption and its parts, on however many pages. */
import type { Box } from '../../core/geometry.ts';
import { isSupplementary } from '../layout/captions/labels.ts';
import type { Joiner } from '../layout/page/line-joining.ts';
import type { TableCaption } from './captions.ts';
import { isPointer } from './labels.ts';
import type { Pages } from './page/pages.ts';
import { acrossBreak, partOf, uncaptionedParts, type Part, type Search } from './parts.ts';
import { pair, type Candidate } from './region/pairing.ts';
import { pictureBy } from './region/pictures.ts';

export interface Draft extends Candidate {
  /** Empty if no cells were found. */
  parts: Part[];
  /** The picture by the caption, if that is all that there is. */
  picture?: Box;
}

export async function draftTables(pages: Pages, join: Joiner): Promise<Draft[]> {
  const candidates: Omit<Draft, 'parts'>[] = [];
  for (const sheet of pages.sheets) {
    for (const [rotation, captions] of Map.groupBy(pages.captionsOn(sheet), ({ rotation }) => rotation)) {
      const page = await pages.upright(sheet, rotation);
      candidates.push(...captions.map((caption) => ({ caption, page })));
    }
  }
  let pairings = pair(candidates);
  const pairingOf = ({ caption }: Candidate) => pairings.find((pairing) => pairing.caption === caption);
  for (const candidate of candidates.filter((candidate) => !pairingOf(candidate))) {
    candidate.picture = pictureBy(candidate);
    if (candidate.picture) await pages.readPicture(candidate, candidate.picture);
  }
  if (candidates.some(({ picture }) => picture)) pairings = pair(candidates);

  const own = new Map(
    pairings.map(({ caption, page, region }) => [caption, partOf(caption.sheet, caption.rotation, page, region, join)]),
  );
  const search: Search = { pages, join, taken: [...own.values()] };
  const drafts: Draft[] = [];
  for (const candidate of candidates) {
    const { caption } = candidate;
    const part = own.get(caption) ?? (await overleaf(candidate, search));
    let parts: Part[] = [];
    if (part && pairingOf(candidate)?.side === 'above') parts = [...(await uncaptionedParts(part, -1, search)), part];
    else if (part) parts = [part, ...(await uncaptionedParts(part, 1, search))];
    const begun = drafts.findLast((draft) => isCarriedOn(draft, caption));
    if (!begun) drafts.push({ ...candidate, parts });
    else {
      // Of two captions in two languages, the first is kept.
      const isElsewhere = !begun.parts.length && begun.caption.sheet !== caption.sheet;
      if (isElsewhere || isPointer(begun.caption.lines[0].text)) Object.assign(begun, candidate);
      begun.parts.push(...parts);
    }
  }
  return drafts;
}

/** A word processor may leave a caption at the foot of one page and set its table on the next. */
async function overleaf({ caption, page, picture }: Omit<Draft, 'parts'>, search: Search): Promise<Part | null> {
  const isLast = caption.box[3] > page.bounds[3] - caption.lines[0].size;
  if (!isLast || picture || isSupplementary(caption.label.number) || isPointer(caption.lines[0].text)) return null;
  const part = await acrossBreak(caption, 1, search);
  if (!part?.stretch.isRuled) return null;
  search.taken.push(part);
  return part;
}

/** A number that comes again further off is another table's, as in two papers bound together. */
function isCarriedOn({ caption: first, parts }: Draft, { label, sheet, lines }: TableCaption): boolean {
  const apart = sheet.page - (parts.at(-1) ?? first).sheet.page;
  return first.label.number === label.number && (isPointer(lines[0].text) || (label.number !== null && apart <= 1));
}
