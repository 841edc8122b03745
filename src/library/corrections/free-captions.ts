/** Captions without artwork, which a figure that the user draws or numbers can take over. */
import { least } from '../../core/collections.ts';
import { centre, distance, iou, type Box } from '../../core/geometry.ts';
import type { Layout } from '../../engine/run-document.ts';
import type { Caption, FoundFigure, Orphan, Problem } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import type { StoredFigure } from '../storage/rows.ts';
import type { SharedStore } from '../storage/shared-store.ts';

const SAME_CAPTION_IOU = 0.5;

const isSame = (a: Caption | null, b: Caption): boolean => a?.page === b.page && iou(a.box, b.box) >= SAME_CAPTION_IOU;

const isHeldBy = (rows: StoredFigure[], { caption }: Orphan): boolean =>
  rows.some(({ figure, deleted }) => !deleted && isSame(figure.caption, caption));

/** Leaves out the problems that the user has solved by giving a caption its figure. */
export const unsolved = (problems: Problem[], rows: StoredFigure[]): Problem[] =>
  problems.filter(({ orphan }) => !orphan || !isHeldBy(rows, orphan));

/** Those that the analysis found, and those of deleted figures. */
export async function freeCaptions({ storage }: SharedStore, documentId: string): Promise<Orphan[]> {
  const rows = await storage.rowsOf('figures', documentId);
  const found = (await storage.get('documents', documentId))?.head?.problems.flatMap(({ orphan }) => orphan ?? []);
  const bereft = rows.flatMap(({ deleted, figure: { number, caption, mentions } }) =>
    deleted && caption ? { number, caption, mentions } : [],
  );
  return [...bereft, ...(found ?? [])].filter((orphan) => !isHeldBy(rows, orphan));
}

/** Captions mostly stand below their artwork, so nearness is measured from its bottom edge. */
export function nearestCaption(orphans: Orphan[], page: number, box: Box): Orphan | undefined {
  const gap = ({ caption }: Orphan) => distance([centre(box)[0], box[3]], centre(caption.box));
  return least(
    orphans.filter(({ caption }) => caption.page === page),
    gap,
  );
}

export const captionNumbered = (orphans: Orphan[], number: string): Orphan | undefined =>
  orphans.find((orphan) => figureTitle(orphan).toLowerCase() === figureTitle({ number }).toLowerCase());

/** The row as it is now `found`. A caption that the user gave it stays, in its present wording. */
export function withCaptionRenewed(row: StoredFigure, found: FoundFigure, { head, figures }: Layout): StoredFigure {
  const { caption, mentions } = row.figure.caption ? row.figure : row.found;
  const isGiven = row.corrections.length > 0 && (found === row.found || !found.caption);
  if (!caption || !isGiven) return { ...row, found };
  const printed = [...figures, ...head.problems.flatMap(({ orphan }) => orphan ?? [])];
  const present = printed.find((it) => isSame(it.caption, caption)) ?? { caption: row.found.caption, mentions };
  return { ...row, found: { ...found, caption: present.caption, mentions: present.mentions } };
}
