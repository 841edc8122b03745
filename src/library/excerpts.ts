/** Gathers the part of the library that an export is of. */
import { liesIn } from '../record/panel-text.ts';
import type { Figure, Problem } from '../record/schema.ts';
import { figureTitle } from '../export/names.ts';
import type { ExportDocument } from '../export/types.ts';
import { panelsAt } from './corrections/matching.ts';
import { unsolved } from './corrections/free-captions.ts';
import type { Hit } from './search/search.ts';
import type { SharedStore } from './storage/shared-store.ts';
import type { StoredDocument, StoredFigure } from './storage/rows.ts';

/** Whole documents, or chosen figures and panels. */
export type Excerpt = { documentIds: string[] } | { hits: Hit[] };

export async function* gather(store: SharedStore, excerpt: Excerpt): AsyncGenerator<ExportDocument> {
  const chosen = 'hits' in excerpt ? panelsByFigure(excerpt.hits) : null;
  const documentIds = 'hits' in excerpt ? excerpt.hits.map((hit) => hit.documentId) : excerpt.documentIds;
  for (const documentId of new Set(documentIds)) {
    const entry = await store.storage.get('documents', documentId);
    if (!entry || entry.removedAt) continue;
    const all = await store.figures(documentId);
    const rows = all.filter(({ id }) => chosen?.has(id) ?? true);
    const figures = rows.map(({ id, figure }) => narrow(figure, chosen?.get(id)));
    const { problems, ...head } = headOf(entry, figures);
    yield {
      record: { ...head, figures, problems: [...unsolved(problems, all), ...rows.flatMap(staleProblem)] },
      async assets(index) {
        const { assetsId, stale, figure } = rows[index];
        const assets =
          assetsId && !stale.includes('artwork') && (await store.storage.get('assets', documentId, assetsId));
        if (!assets) throw new Error(`${figureTitle(figure)} of ${entry.name} has not been cropped yet.`);
        return assets;
      },
    };
  }
}

function staleProblem({ stale, figure }: StoredFigure): Problem[] {
  const message = `${figureTitle(figure)} was corrected, and what depends on that could not be recomputed yet.`;
  return stale.length ? [{ page: figure.page, message }] : [];
}

function panelsByFigure(hits: Hit[]): Map<string, Hit['panels']> {
  const chosen = new Map<string, Hit['panels']>();
  for (const { id, panels } of hits) {
    const known = chosen.get(id);
    chosen.set(id, known === null || panels === null ? null : [...(known ?? []), ...panels]);
  }
  return chosen;
}

function narrow(figure: Figure, boxes: Hit['panels'] = null): Figure {
  const panels = panelsAt(figure, boxes);

  const others = figure.panels.filter((panel) => !panels.includes(panel));
  const text = figure.text.filter(
    (line) => panels.some((panel) => liesIn(line, panel)) || !others.some((panel) => liesIn(line, panel)),
  );
  return { ...figure, panels, text };
}

/** The figures of an analysis that has not ended can be exported too, and the record then says so. */
function headOf({ id, name, head, settings, status }: StoredDocument, figures: Figure[]): NonNullable<typeof head> {
  if (head && status === 'done') return head;
  const pageCount = figures.reduce((last, { page }) => Math.max(last, page), 1);
  const known = head ?? {
    schemaVersion: 1,
    source: { name, sha256: id, pageCount },
    generator: { version: 'unknown', build: 'unknown', models: {}, settings },
    problems: [],
  };
  const unfinished = { page: null, message: 'The analysis did not finish, so figures may be missing.' };
  return { ...known, problems: [...known.problems, unfinished] };
}
