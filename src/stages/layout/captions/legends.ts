/** Puts together the text of a caption, which may run over to the next page. */
import { least } from '../../../core/collections.ts';
import { overlapX, union } from '../../../core/geometry.ts';
import type { Caption, Placement } from '../../../record/schema.ts';
import { hullOf } from '../page/boxes.ts';
import { gatherColumns, isBare } from './captions.ts';
import { parseLabel, POINTER, TO_BE_CONTINUED } from './labels.ts';
import { runOn, settingOf, type Stretch } from './run-on.ts';
import type { PageLayout, PlacedCaption } from '../page-figures.ts';
import type { Joiner } from '../page/line-joining.ts';
import { pageBox, type Line } from '../page/sheet.ts';
import { emsWide, isBodyStyle, PROSE_WIDTH } from '../page/typography.ts';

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
  const lettered = layouts.flatMap(({ captions }) => captions).filter(({ label, art }) => label.part && art);
  return layouts.flatMap((layout) =>
    layout.captions.map((block) => {
      const { label, lines, page, art } = block;
      const under = underArtwork(block, layout);
      layout.text = layout.text.filter((line) => !under.includes(line));
      const further = under.length ? under : furtherLines(block, layouts);
      // "Figure 1a." is a figure of its own only beside a "Figure 1b.". Alone, its letter names the first panel.
      const { number, part } = label;
      const isApart = lettered.some(
        (other) => other.label.number === number && other.label.part?.letter !== part?.letter,
      );
      const panel = part && !isApart ? part.printed : '';
      const texts = [`${panel} ${label.rest}`.trim(), ...[...lines.slice(1), ...further].map(({ text }) => text)];
      const end = texts.findIndex((text, i) => i > 0 && TRAILER.test(text));
      const text = texts
        .slice(0, end < 0 ? undefined : end)
        .map((text, i) => (i ? text.replace(TO_BE_CONTINUED, '') : text))
        .reduce(join, '');
      return {
        number: part && isApart ? `${number}${part.letter}` : number,
        caption: {
          label: label.printed.slice(0, label.printed.length - panel.length).trim(),
          text: text.replace(POINTER, '').replace(TO_BE_CONTINUED, ''),
          page,
          box: isBare(block) && under.length ? hullOf(under) : pageBox(block),
        },
        art,
        isSequel: POINTER.test(texts.reduce(join, '')),
        isEntry: texts.some((text) => LEADER.test(text)),
      };
    }),
  );
}

/** The lines with which a caption goes on elsewhere. They are taken out of their pages' text. */
function furtherLines({ lines, page, art }: PlacedCaption, layouts: PageLayout[]): Line[] {
  const legend = [...lines];
  let stretch: Stretch | undefined = { lines, layout: layouts[page - 1] };
  while (stretch && !stretch.lines.some(({ text }) => TRAILER.test(text))) {
    stretch = runOn(legend, stretch, layouts.at(stretch.layout.sheet.page), !art);
    if (!stretch) break;
    legend.push(...stretch.lines);
    stretch.layout.text = stretch.layout.text.filter((line) => !legend.includes(line));
  }
  return legend.slice(lines.length);
}

/** Some journals print the label and any title over the artwork, and the rest of the caption in small type under it. */
function underArtwork(block: PlacedCaption, layout: PageLayout): Line[] {
  const { text, body } = layout;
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
  return isOwnType ? gatherColumns(first, settingOf(layout)) : [];
}
