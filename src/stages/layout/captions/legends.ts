/** Puts together the text of a caption, which may run over to the next page. */
import { least } from '../../../core/collections.ts';
import { overlapX, union } from '../../../core/geometry.ts';
import type { Caption, Placement } from '../../../record/schema.ts';
import { hullOf } from '../page/boxes.ts';
import { endsSentence, gatherColumns, isBare } from './captions.ts';
import { parseLabel, POINTER, TO_BE_CONTINUED } from './labels.ts';
import type { PageLayout, PlacedCaption } from '../page-figures.ts';
import type { Joiner } from '../page/line-joining.ts';
import { pageBox, type Line } from '../page/sheet.ts';
import { emsWide, isBodyStyle, PROSE_WIDTH, sameSize } from '../page/typography.ts';

/** A caption as one page has it. */
export interface Legend {
  number: string | null;
  /** The number of the figure of which its artwork is a further page. */
  partOf?: string;
  /** Its text is empty where only the label is printed. */
  caption: Caption;
  art: Placement | null;
  /** Whether it says that it carries on from an earlier page. */
  isSequel: boolean;
  /** Whether it only points at a figure, as the entries of a list of figures do. */
  isEntry: boolean;
}

/** Publishers close a caption with its DOI, its source, or with a list of the files that go with it. */
const TRAILER =
  /^(?:full-size\W+)?(?:doi ?:|https?:\/\/(?:dx\.)?doi\.org\/\S+$)|^(?:sources?|fuente|fonte|quelle):|^the following .* available|^the online version of this article includes/i;
/** In points, the most white between artwork and the words under it. */
const UNDER_ARTWORK = 45;
const LEADER = /(?:\. ?){4,} ?\d+$/;

export function legendsOf(layouts: PageLayout[], join: Joiner): Legend[] {
  return layouts.flatMap((layout, i) =>
    layout.captions.map((block) => {
      const { label, lines, page, art } = block;
      const next = layouts.at(i + 1);
      const under = underArtwork(block, layout);
      const runOn = next && !under.length ? runOver(block, layout, next) : [];
      layout.text = layout.text.filter((line) => !under.includes(line));
      if (next && runOn.length) next.text = next.text.filter((line) => !runOn.includes(line));
      const texts = [label.rest, ...[...lines.slice(1), ...under, ...runOn].map(({ text }) => text)];
      const end = texts.findIndex((text, i) => i > 0 && TRAILER.test(text));
      const text = texts.slice(0, end < 0 ? undefined : end).reduce(join, '');
      return {
        number: label.number,
        caption: {
          label: label.printed,
          text: text.replace(POINTER, '').replace(TO_BE_CONTINUED, ''),
          page,
          box: isBare(block) && under.length ? hullOf(under) : pageBox(block),
        },
        art,
        isSequel: POINTER.test(text),
        isEntry: texts.some((text) => LEADER.test(text)),
      };
    }),
  );
}

/** Some journals print the label and any title over the artwork, and the rest of the caption in small type under it. */
function underArtwork(block: PlacedCaption, { text, sheet, captions, body }: PageLayout): Line[] {
  const { art, box } = block;
  if (!art || art.rotation || box[3] > art.box[1] + 1) return [];
  const below = text.filter(
    (line) => !line.rotation && line.box[1] > art.box[3] - 2 && overlapX(line.box, union([art.box, box])) > 0,
  );
  const first = least(
    below.filter((line) => emsWide(line) > PROSE_WIDTH),
    (line) => line.box[1],
  );
  if (!first || first.box[1] - art.box[3] > UNDER_ARTWORK || parseLabel(first.text)) return [];
  const isOwnType = isBare(block) ? !isBodyStyle(first, body) : first.size < 0.95 * body.size;
  return isOwnType ? gatherColumns(first, { sheet, body, openers: openersOf(captions) }) : [];
}

const openersOf = (captions: PlacedCaption[]): Set<Line> => new Set(captions.map(({ lines }) => lines[0]));

/** The lines with which a caption at the foot of a page goes on, unannounced, at the head of the next. */
function runOver(block: PlacedCaption, { text, captions, sheet }: PageLayout, next: PageLayout): Line[] {
  const { body } = next;
  const last = block.lines[block.lines.length - 1];
  const isUnder = ({ box }: { box: Line['box'] }): boolean => box[1] > last.box[3] - 2 && overlapX(box, block.box) > 0;
  const isAtFoot =
    block.rotation === 0 &&
    last.box[3] > 0.8 * sheet.height &&
    (!block.art || block.art.box[3] < last.box[3] + last.size) &&
    ![...text, ...captions].some(isUnder);
  if (!isAtFoot || block.lines.some(({ text }) => TRAILER.test(text))) return [];

  const upright = next.sheet.lines.filter((line) => line.rotation === 0);
  const first = least(upright, ({ box }) => box[1] + box[0] / 20);
  if (!first || !next.text.includes(first) || !sameSize(first, last) || parseLabel(first.text)) return [];
  const isUnfinished = !endsSentence(last.text) && emsWide(last) > PROSE_WIDTH;
  const goesOn = isBodyStyle(first, body)
    ? !block.art || (isUnfinished && block.lines.length > 1)
    : first.font === last.font && (isUnfinished || emsWide(first) > 2 * PROSE_WIDTH);
  return goesOn ? gatherColumns(first, { sheet: next.sheet, body, openers: openersOf(next.captions) }) : [];
}
