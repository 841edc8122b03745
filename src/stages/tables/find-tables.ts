/** From a document's pages to its tables, with their captions, cells and notes. */
import { grow, invert, mapBox, union, type Box } from '../../core/geometry.ts';
import type { Problem } from '../../record/schema.ts';
import { withTableIds, type Table } from '../../record/table.ts';
import { isSupplementary } from '../layout/captions/labels.ts';
import type { Rotation } from '../layout/page/boxes.ts';
import { joinerFor, type Joiner } from '../layout/page/line-joining.ts';
import type { Sheet } from '../layout/page/sheet.ts';
import { draftTables, type Draft } from './drafts.ts';
import { stack } from './grid/stack.ts';
import { isPointer, parseTableLabel } from './labels.ts';
import { notesOf } from './notes.ts';
import { READ_FONT, within } from './page/material.ts';
import { Pages, type PageReader } from './page/pages.ts';
import { bandsOf, phrasesOf, textOf } from './page/phrases.ts';
import { toUpright } from './page/table-page.ts';

type Place = { sheet: Sheet; rotation: Rotation };

/** `sheets` are all of the document's, in order. Only the pages with a table's label, and those next to them, are read. */
export async function findTables(
  sheets: Sheet[],
  reader: PageReader,
): Promise<{ tables: Table[]; problems: Problem[] }> {
  if (!sheets.some(({ lines }) => lines.some(({ text }) => parseTableLabel(text)))) return { tables: [], problems: [] };
  const pages = new Pages(sheets, reader);
  const join = joinerFor(pages.sheets);
  const drafts = await draftTables(pages, join);
  const found = drafts.filter(
    ({ parts, picture, caption }) => parts.length || (picture && !isSupplementary(caption.label.number)),
  );
  return { tables: withTableIds(found.map((draft) => tableOf(draft, join))), problems: problemsOf(drafts) };
}

/** A caption in a list of tables, or of files that come with the paper, needs no table beside it. */
function problemsOf(drafts: Draft[]): Problem[] {
  const read = new Set(drafts.filter(({ parts }) => parts.length).map(({ caption }) => caption.label.number));
  return drafts
    .filter(
      ({ caption: { label } }) => label.number !== null && !read.has(label.number) && !isSupplementary(label.number),
    )
    .map(({ caption: { label, sheet }, picture }) => ({
      page: sheet.page,
      message: picture
        ? `Table ${label.number} is a picture in which no cells could be read.`
        : `Found the caption of Table ${label.number} but no table.`,
    }));
}

const onPage = ({ sheet, rotation }: Place, box: Box): Box => mapBox(invert(toUpright(sheet, rotation)), box);

const placementOf = (place: Place, box: Box): Table['continued'][number] => ({
  page: place.sheet.page,
  box: onPage(place, box),
  rotation: ((place.rotation + place.sheet.turn) % 360) as Rotation,
});

function tableOf(draft: Draft, join: Joiner): Omit<Table, 'id'> {
  const { caption, parts, picture } = draft;
  const [first, ...continued] = parts.map((part) => placementOf(part, part.stretch.box));
  const last = parts.at(-1)?.stretch;
  const grid = last && parts.map(({ grid }) => grid).reduce(stack);
  const isRead = parts.some(({ page, stretch }) =>
    within(page.material, stretch.box).words.some(({ font }) => font === READ_FONT),
  );
  return {
    number: caption.label.number,
    ...(last ? first : placementOf(caption, picture ?? caption.box)),
    continued,
    caption: captionOf(draft, join),
    rows: grid?.rows ?? [],
    headRows: grid?.headRows ?? 0,
    spans: grid?.spans ?? [],
    notes: last ? notesOf(last.after, last.box, join) : [],
    source: isRead || !last ? 'ocr' : 'pdf',
  };
}

/** With any further lines that stand between it and the table's first rule. */
function captionOf({ caption, page, parts }: Draft, join: Joiner): Table['caption'] {
  const before = parts.at(0)?.page === page ? parts[0].stretch.before : [];
  const more = before.filter((band) => band.y > caption.box[3] && !isPointer(textOf(band)));
  // Of a scan's caption, no more than the label has been read so far.
  const lines = caption.sheet.isScan
    ? bandsOf(phrasesOf(within(page.material, grow(caption.box, 2)).words, 1, [])).map(textOf)
    : caption.lines.map(({ text }) => text);
  const text = [...lines, ...more.map(textOf)].reduce(join, '');
  return {
    label: caption.label.printed,
    text: text.slice(parseTableLabel(text)?.printed.length ?? 0).trim(),
    page: caption.sheet.page,
    box: onPage(caption, union([caption.box, ...more.map(({ box }) => box)])),
  };
}
