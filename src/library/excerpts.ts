/** Gathers the part of the library that an export is of. */
import { liesIn } from '../core/panel-text';
import type { Figure, Problem } from '../core/record';
import { figureTitle } from '../export/names';
import type { ExportDocument } from '../export/types';
import { panelsAt } from './matching';
import { unsolved } from './orphans';
import type { Hit } from './search';
import type { Shelf } from './shelf';
import type { StoredDocument, StoredFigure } from './stored';

/** Whole documents, or chosen figures and panels. */
export type Excerpt = { documentIds: string[] } | { hits: Hit[] };

export async function* gather(shelf: Shelf, excerpt: Excerpt): AsyncGenerator<ExportDocument> {
  const chosen = 'hits' in excerpt ? panelsByFigure(excerpt.hits) : null;
  const documentIds = 'hits' in excerpt ? excerpt.hits.map((hit) => hit.documentId) : excerpt.documentIds;
  for (const documentId of new Set(documentIds)) {
    const entry = await shelf.storage.get('documents', documentId);
    if (!entry || entry.removedAt) continue;
    const all = await shelf.figures(documentId);
    const rows = all.filter(({ id }) => chosen?.has(id) ?? true);
    const figures = rows.map(({ id, figure }) => narrow(figure, chosen?.get(id)));
    const { problems, ...head } = headOf(entry, figures);
    yield {
      record: { ...head, figures, problems: [...unsolved(problems, all), ...rows.flatMap(staleProblem)] },
      async assets(index) {
        const { assetsId, stale, figure } = rows[index];
        const assets =
          assetsId && !stale.includes('artwork') && (await shelf.storage.get('assets', documentId, assetsId));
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
