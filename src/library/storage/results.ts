/** Storing what the engine computes. It never touches a correction. */
import { least } from '../../core/collections.ts';
import { iou } from '../../core/geometry.ts';
import { newState, type FigureState } from '../../engine/figure/state.ts';
import type { Layout } from '../../engine/run-document.ts';
import type { FigureJob } from '../../engine/types.ts';
import type { FoundFigure, Head } from '../../record/schema.ts';
import { withCaptionRenewed } from '../corrections/free-captions.ts';
import { drop, put, type Write } from './database.ts';
import { stateOf } from './derived.ts';
import type { KeptFigure, StoredFigure } from './rows.ts';
import type { SharedStore } from './shared-store.ts';

const SAME_FIGURE_IOU = 0.7;

export const dropAssets = ({ assetsId }: KeptFigure): Write[] => (assetsId ? [drop('assets', assetsId)] : []);

export function newRow(documentId: string, state: FigureState, order: number): KeptFigure {
  return { ...state, documentId, order, assetsId: null, taught: {} };
}

/** For each figure that was found, the row that stood in its place, or failing that has its number and page. */
export function twinsOf<Row extends KeptFigure>(figures: FoundFigure[], rows: Row[]): (Row | undefined)[] {
  const free = new Set(rows);
  const take = ({ page, box }: FoundFigure, suits: (other: FoundFigure) => boolean): Row | undefined => {
    const twin = least(free, ({ found }) => (found.page === page && suits(found) ? -iou(found.box, box) : Infinity));
    if (twin) free.delete(twin);
    return twin;
  };
  return figures
    .map((it) => take(it, ({ box }) => iou(box, it.box) >= SAME_FIGURE_IOU))
    .map((twin, i) => twin ?? take(figures[i], ({ number }) => number !== null && number === figures[i].number));
}

export async function jobOf({ storage }: SharedStore, row: KeptFigure): Promise<FigureJob> {
  const assets = row.assetsId ? await storage.get('assets', row.documentId, row.assetsId) : undefined;
  return { state: stateOf(row), assets };
}

/** Corrections made meanwhile stay, and leave the figure stale. */
export function writesOf(row: KeptFigure, { state: { results }, assets }: FigureJob): Write[] {
  // Without assets of their own, results suit only the crop that they were made from.
  if (!assets) return results.crop?.stamp === row.results.crop?.stamp ? [put('figures', { ...row, results })] : [];
  const id = crypto.randomUUID();
  const fresh = put('assets', { ...assets, documentId: row.documentId, id });
  return [put('figures', { ...row, results, assetsId: id }), fresh, ...dropAssets(row)];
}

/** Their fields stay, so that panels and lines keep their ids. */
function withoutStamps({ state, assets }: FigureJob): FigureJob {
  const results = Object.entries(state.results).map(([name, result]) => [name, { ...result, stamp: '' }]);
  return { assets, state: { ...state, results: Object.fromEntries(results) as FigureState['results'] } };
}

/** One run of a document's analysis. An `afresh` one recomputes everything, and any other only what is stale. */
export function createResultWriter(store: SharedStore, documentId: string, afresh: boolean) {
  const { storage } = store;
  /** They enter the library with their results. */
  const newcomers = new Map<string, KeptFigure>();

  return {
    /** Known figures keep their ids and get their new captions at once. Those no longer found go, unless corrected. */
    async recall(layout: Layout): Promise<FigureJob[]> {
      const wanted: KeptFigure[] = [];
      await store.update(documentId, async () => {
        const rows = await storage.rowsOf('figures', documentId);
        const twins = twinsOf(layout.figures, rows);
        const [kept, missed] = [true, false].map((isCorrected) =>
          rows.filter((row) => !twins.includes(row) && row.corrections.length > 0 === isCorrected),
        );
        const taken = new Set(rows.filter((row) => !missed.includes(row)).map(({ id }) => id));
        const known: StoredFigure[] = kept.map((row) => withCaptionRenewed(row, row.found, layout));
        for (const [order, found] of layout.figures.entries()) {
          const twin = twins[order];
          if (twin) known.push({ ...withCaptionRenewed(twin, found, layout), order, isDrawn: undefined });
          else wanted.push(newRow(documentId, newState(found, taken), order));
        }
        for (const row of wanted) newcomers.set(row.id, row);
        wanted.push(...known.filter(({ deleted }) => !deleted));
        const gone = missed.flatMap((row) => [drop('figures', row.id), ...dropAssets(row)]);
        return [...gone, ...known.map((row) => put('figures', row))];
      });
      const jobs = await Promise.all(wanted.sort((a, b) => a.order - b.order).map((row) => jobOf(store, row)));
      return afresh ? jobs.map(withoutStamps) : jobs;
    },

    add: (analysed: FigureJob): Promise<void> =>
      store.update(documentId, async () => {
        const { id } = analysed.state;
        const [stored, newcomer] = [await storage.get('figures', documentId, id), newcomers.get(id)];
        newcomers.delete(id);
        // If both are there, the stored one has come from a library file meanwhile, and may be another figure.
        const row = stored && newcomer ? undefined : (stored ?? newcomer);
        return row && (await storage.get('documents', documentId)) ? writesOf(row, analysed) : [];
      }),

    finish: (head: Head): Promise<void> =>
      store.update(documentId, async () => {
        const entry = await storage.get('documents', documentId);
        // The user may have asked for another analysis while this one renewed the last.
        const isWanted = entry && (afresh || entry.status === 'done');
        return isWanted ? [put('documents', { ...entry, head, status: 'done', message: null })] : [];
      }),
  };
}

export type ResultWriter = ReturnType<typeof createResultWriter>;
