/** Makes figures of a document's legends and artwork, wherever each of them stands. */
import { least } from '../../core/collections.ts';
import { area, collide, iou, overlapX, type Box } from '../../core/geometry.ts';
import type { Caption, FoundFigure, Placement } from '../../record/schema.ts';
import { hullOf } from './page/boxes.ts';
import { pageBox } from './page/sheet.ts';
import { isSupplementary } from './captions/labels.ts';
import type { Legend } from './captions/legends.ts';
import type { LooseArt } from './artwork/loose-art.ts';
import type { PageLayout } from './page-figures.ts';
import type { Joiner } from './page/line-joining.ts';

export type Assembled = Omit<FoundFigure, 'mentions'>;

/** A page is given over to artwork when running text covers less of it than this. */
const PLATE_PROSE = 0.08;
/** In characters. */
const MAX_TAG = 120;

/** Returns the figures, the legends for which there is no artwork, and those that only their order gave any. */
export function assemble(
  legends: Legend[],
  layouts: PageLayout[],
  join: Joiner,
): { figures: Assembled[]; orphans: Legend[]; guessed: Legend[] } {
  const isPlate = (page: number): boolean => layouts[page - 1].proseShare < PLATE_PROSE;
  const merged = [...Map.groupBy(legends, ({ number }) => number).values()].flatMap((parts) =>
    mergeParts(parts, join, isPlate),
  );
  const loose = new Set(layouts.flatMap((layout) => layout.loose));
  const give = (legend: Legend, art: LooseArt[]): void => {
    const { page, rotation } = art[0];
    legend.art = { page, rotation, box: hullOf(art) };
    art.forEach((part) => loose.delete(part));
  };
  const looseOn = (page: number): LooseArt[] => layouts[page - 1]?.loose.filter((art) => loose.has(art)) ?? [];

  const lacksArt = ({ art, caption, isEntry }: Legend): boolean => !art && !isEntry && (!!caption.text || !loose.size);
  const plates = (): number[] =>
    layouts.map(({ sheet }) => sheet.page).filter((page) => isPlate(page) && looseOn(page).length);

  const unclaimed = plates().filter((page) => looseOn(page).some((art) => art.isPictorial));
  for (const legend of mismatched(merged, merged.filter(lacksArt), unclaimed, layouts)) legend.art = null;

  const orphans = merged.filter(lacksArt);
  const perPage = Map.groupBy(orphans, ({ caption }) => caption.page);
  for (const legend of orphans) {
    const { page } = legend.caption;
    const isAmongLegends = [page - 1, page, page + 1].flatMap((near) => perPage.get(near) ?? []).length > 1;
    const parted = partedFrom(legend, [page - 1, page + 1].flatMap(looseOn), layouts);
    if (parted && !isPlate(parted.page)) {
      give(legend, [parted]);
      continue;
    }
    const nearby = [page, page - 1, page + 1].map(looseOn).filter((art) => art.length > 0);
    const art =
      nearby.find((art) => isPlate(art[0].page)) ?? nearby.find((art) => art.some((part) => part.isPictorial));
    if (art && !isAmongLegends)
      give(legend, isPlate(art[0].page) ? art : [least(art, ({ box }) => -area(box)) ?? art[0]]);
  }

  // A manuscript lists its legends, and then gives each figure a page in the same order.
  const endsInAdvertisement = looseOn(layouts.length).some((art) => isAdvertisement(art, layouts));
  const waiting = orphans
    .filter(({ art, number }) => !art && !(endsInAdvertisement && isSupplementary(number)))
    .sort((a, b) => a.caption.page - b.caption.page);
  const later = plates().filter((page) => page >= (waiting.at(0)?.caption.page ?? 0) - 1);
  const pictorial = later.filter((page) => looseOn(page).some((art) => art.isPictorial));
  const pages = later.length > waiting.length && pictorial.length >= waiting.length ? pictorial : later;
  const guessed = waiting.slice(0, pages.length);
  guessed.forEach((legend, i) => give(legend, looseOn(pages[i])));
  // What is still left over on facing pages belongs together.
  for (const legend of orphans.filter(({ art, number }) => !art && !isSupplementary(number))) {
    const { page } = legend.caption;
    const art = [page + 1, page - 1].flatMap(looseOn).find(({ isPictorial }) => isPictorial);
    if (art && perPage.get(page)?.length === 1) give(legend, [art]);
  }

  const figure = (
    { page, box, rotation, excluded }: Placement,
    number: string | null,
    caption: Caption | null,
  ): Assembled => ({
    number,
    page,
    box,
    rotation,
    ...(excluded && { excluded }),
    caption,
  });
  const hasProse = layouts.some(({ sheet }) => !isPlate(sheet.page));
  const figures = [
    ...merged.flatMap(({ art, number, caption, partOf }) => (art ? [{ ...figure(art, number, caption), partOf }] : [])),
    ...[...loose]
      .filter((art) => !hasProse || (art.isPictorial && !isAdvertisement(art, layouts)))
      .map((art) => figure(art, null, null)),
  ];
  return { figures: inReadingOrder(figures), orphans: orphans.filter(({ art }) => !art), guessed };
}

/**
 * The legends that were given the table or the list that happens to follow them. A figure may be nothing but type, though
 * not while one of the `plates` is left over for it, nor amid the legends of a supplement that is in another file.
 */
function mismatched(legends: Legend[], orphans: Legend[], plates: number[], layouts: PageLayout[]): Legend[] {
  const hasSparePlate = plates.length > orphans.length;
  return legends.filter(({ art, caption: { page, box }, number }) => {
    if (!art || art.box[1] < box[1]) return false;
    if (layouts[art.page - 1].sheet.marks.some((mark) => mark.kind !== 'rule' && collide(mark.box, art.box)))
      return false;
    const isAmongOrphans = orphans.some(({ caption }) => caption.page === page);
    return hasSparePlate ? isAmongOrphans || plates.includes(page - 1) : isAmongOrphans && isSupplementary(number);
  });
}

/** The artwork from which only a page break parts a legend: one of them ends a page, and the other opens the next. */
function partedFrom({ caption }: Legend, candidates: LooseArt[], layouts: PageLayout[]): LooseArt | undefined {
  const isClear = ({ page, box }: { page: number; box: Box }, side: 1 | -1): boolean =>
    !layouts[page - 1].sheet.lines.some(
      (line) => overlapX(pageBox(line), box) > 0 && (side > 0 ? pageBox(line)[1] > box[3] : pageBox(line)[3] < box[1]),
    );
  return candidates.find((art) => {
    const side = art.page < caption.page ? 1 : -1;
    return isClear(art, side) && isClear(caption, side > 0 ? -1 : 1);
  });
}

/** Publishers fill an article's last page with their own notices, which are never one plain picture. */
function isAdvertisement({ page, box }: LooseArt, layouts: PageLayout[]): boolean {
  const isPicture = layouts[page - 1].sheet.marks.some((mark) => mark.kind === 'picture' && iou(mark.box, box) > 0.6);
  return page === layouts.length && page > 1 && !isPicture && !layouts[page - 2].loose.length;
}

/** Joins the legends that bear one number: a label on the artwork and its text elsewhere, or a caption and its sequel. */
function mergeParts(parts: Legend[], join: Joiner, isPlate: (page: number) => boolean): Legend[] {
  const wholes: Legend[] = [];
  for (const part of parts) {
    const last = wholes.at(-1);
    const isNear = last && part.caption.page - last.caption.page <= 2;
    if (!last || !isNear || !(part.isSequel || !last.caption.text)) wholes.push({ ...part });
    else {
      const text = join(last.caption.text, part.caption.text);
      last.caption = { ...(last.caption.text || !text ? last : part).caption, text };
      // The record gives a figure one page, so further pages of artwork are kept as its parts.
      if (last.art && part.art) wholes.unshift({ ...part, number: null, partOf: part.number ?? undefined });
      last.art ??= part.art;
    }
  }
  const [placed, unplaced] = [wholes.filter(({ art }) => art), wholes.filter(({ art }) => !art)];
  const fullest = least(unplaced, ({ caption, isEntry }) => (isEntry ? 0 : -caption.text.length));
  for (const legend of placed) {
    // A page of artwork may be tagged with a short title or a file's name, where the legend is elsewhere.
    const { text, page } = legend.caption;
    const isTag = !text || (isPlate(page) && text.length < MAX_TAG);
    if (isTag && legend.number && fullest && !fullest.isEntry && fullest.caption.text.length > 1.5 * text.length)
      legend.caption = fullest.caption;
  }
  return placed.length || !fullest ? placed : [fullest];
}

function inReadingOrder(figures: Assembled[]): Assembled[] {
  const numberOf = ({ number, partOf }: Assembled): string => number ?? partOf ?? '';
  return figures.sort(
    (a, b) =>
      a.page - b.page ||
      Number(!numberOf(a)) - Number(!numberOf(b)) ||
      numberOf(a).localeCompare(numberOf(b), 'en', { numeric: true }) ||
      a.box[1] - b.box[1],
  );
}
