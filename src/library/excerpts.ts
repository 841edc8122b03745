/** Gathers the part of the library that an export is of. */
import { needsCropping } from '../engine/figure/staleness.ts';
import { withProblemsOf } from '../engine/figure/compose.ts';
import { asMade } from '../engine/generator.ts';
import type { ExportDocument } from '../export/types.ts';
import { correctedHead } from '../record/corrected-head.ts';
import { liesIn } from '../record/panel-text.ts';
import type { Figure, Head, Problem } from '../record/schema.ts';
import { figureTitle } from '../record/titles.ts';
import { unsolved } from './corrections/free-captions.ts';
import { awaitsRenewal } from './renewal.ts';
import type { TableRef } from './search/papers.ts';
import type { Hit } from './search/search.ts';
import type { StoredDocument, StoredFigure } from './storage/rows.ts';
import type { SharedStore } from './storage/shared-store.ts';

const UNFINISHED = 'The analysis did not finish, so figures may be missing.';

/** Whole documents, chosen figures and panels, or chosen tables. */
export type Excerpt = { documentIds: string[] } | { hits: Hit[] } | { tables: TableRef[] };

export async function* gather(store: SharedStore, excerpt: Excerpt): AsyncGenerator<ExportDocument> {
  const parts: (Hit | TableRef)[] | null =
    'hits' in excerpt ? excerpt.hits : 'tables' in excerpt ? excerpt.tables : null;
  const chosen = parts && Map.groupBy(parts, ({ documentId }) => documentId);
  for (const documentId of 'documentIds' in excerpt ? new Set(excerpt.documentIds) : chosen!.keys()) {
    const entry = await store.storage.get('documents', documentId);
    if (!entry) continue;
    const hits = chosen && Map.groupBy(chosen.get(documentId)!, ({ id }) => id);
    const all = await store.figures(documentId);
    const rows = all.filter(({ id }) => hits?.has(id) ?? true);
    const figures = rows.map(({ id, figure }) => narrow(figure, hits?.get(id)));
    const { problems, ...head } = headOf(entry, rows);
    if (head.tables && hits) head.tables = head.tables.filter(({ id }) => hits.has(id));
    yield {
      record: { ...head, figures, problems: problemsOf(entry, problems, all, rows) },
      isNarrowed: (index) => figures[index] !== rows[index].figure,
      async assets(index) {
        const row = rows[index];
        // A crop that only awaits its renewal still shows the right place.
        const assets = (awaitsRenewal(entry) || !needsCropping(row)) && (await store.assets(row));
        if (!assets) throw new Error(`${figureTitle(row.figure)} of ${entry.name} has not been cropped yet.`);
        return assets;
      },
    };
  }
}

/** Of the document and its figures in `rows`. */
export function problemsOf(entry: StoredDocument, own: Problem[], all: StoredFigure[], rows = all): Problem[] {
  const pending = rows.flatMap(({ stale, corrections, figure }): Problem[] => {
    const message = `${figureTitle(figure)} was corrected, and what depends on that could not be recomputed yet.`;
    return stale && corrections.length && !awaitsRenewal(entry) ? [{ page: figure.page, message }] : [];
  });
  return [...withProblemsOf(unsolved(own, all), rows), ...pending];
}

/** Gives `figure` itself when all its panels are wanted, or none of those named is left. */
function narrow(figure: Figure, hits: Partial<Hit>[] = []): Figure {
  const isWanted = ({ id }: { id: string }) => hits.some(({ panels }) => panels?.includes(id) ?? true);
  const [panels, others] = [figure.panels.filter(isWanted), figure.panels.filter((panel) => !isWanted(panel))];
  if (!panels.length || !others.length) return figure;
  const text = figure.text.filter(
    (line) => panels.some((panel) => liesIn(line, panel)) || !others.some((panel) => liesIn(line, panel)),
  );
  return { ...figure, panels, text };
}

/** The figures of an analysis that has not ended can be exported too, and the record then says so. */
function headOf(entry: StoredDocument, rows: StoredFigure[]): Head {
  const { id, name, settings, status, message, corrections = [] } = entry;
  const pageCount = rows.reduce((last, { figure }) => Math.max(last, figure.page), 1);
  const head = entry.head ?? {
    schemaVersion: 1,
    source: { name, sha256: id, pageCount },
    generator: { version: 'unknown', build: 'unknown', models: {}, settings },
    problems: [],
  };
  const halt: Problem = { page: null, message: message ?? UNFINISHED, failed: true };
  const problems = status === 'done' ? head.problems : [...head.problems, halt];
  return { ...correctedHead(head, corrections), generator: asMade(head.generator, rows), problems };
}
