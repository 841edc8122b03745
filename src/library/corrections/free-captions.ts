/** Captions without artwork, which a figure that the user draws or numbers can take over. */
import { least } from '../../core/collections.ts';
import { centre, distance, type Box } from '../../core/geometry.ts';
import type { Orphan, Problem } from '../../record/schema.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import type { StoredFigure } from '../storage/rows.ts';

const isHeldBy = (rows: StoredFigure[], { caption }: Orphan): boolean =>
  rows.some(
    ({ figure, deleted }) =>
      !deleted && figure.caption?.page === caption.page && String(figure.caption.box) === String(caption.box),
  );

/** Leaves out the problems that the user has solved by giving a caption its figure. */
export const unsolved = (problems: Problem[], rows: StoredFigure[]): Problem[] =>
  problems.filter(({ orphan }) => !orphan || !isHeldBy(rows, orphan));

/** Those that the analysis found, and those of deleted figures. */
export async function orphansOf({ storage }: SharedStore, documentId: string): Promise<Orphan[]> {
  const rows = await storage.rowsOf('figures', documentId);
  const found = (await storage.get('documents', documentId))?.head?.problems.flatMap(({ orphan }) => orphan ?? []);
  const bereft = rows.flatMap(({ deleted, figure: { number, caption, mentions } }) =>
    deleted && caption ? { number, caption, mentions } : [],
  );

  return [...bereft, ...(found ?? [])].filter((orphan) => !isHeldBy(rows, orphan));
}

/** Captions mostly stand below their artwork, so nearness is measured from its bottom edge. */
export function nearestOrphan(orphans: Orphan[], page: number, box: Box): Orphan | undefined {
  const gap = ({ caption }: Orphan) => distance([centre(box)[0], box[3]], centre(caption.box));
  return least(
    orphans.filter(({ caption }) => caption.page === page),
    gap,
  );
}
