import { useMemo, type ReactNode } from 'react';
import { parseQuery } from '../../library/search/query.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { usePaperResults } from '../papers/use-paper-results.ts';
import { ALL_TABLES, figureAt, hrefOf, type Route } from '../state/route.ts';
import { TableList } from './table-list.tsx';
import { TableView } from './table-view.tsx';
import './tables.css';

/** The tables that the search finds, under `header`, or the one that the address names. */
export default function Tables({ at, all, header }: { at: Route; all: StoredDocument[]; header: ReactNode }) {
  const results = usePaperResults(at);
  const unfinished = results?.unfinished;
  const query = useMemo(() => parseQuery(at.q ?? '', unfinished), [at.q, unfinished]);
  if (at.table === ALL_TABLES) {
    return (
      <>
        {header}
        <TableList at={at} all={all} hits={results?.tables} query={query} />
      </>
    );
  }
  const { documentId, id } = figureAt(at.table ?? '');
  const document = all.find((document) => document.id === documentId);
  const table = document?.head?.tables?.find((table) => table.id === id);
  return document && table ? (
    <TableView key={at.table} at={at} document={document} table={table} query={query} />
  ) : (
    <div className="empty">
      <h1>This table is not in the library</h1>
      <a href={hrefOf({ table: ALL_TABLES })}>See all tables</a>
    </div>
  );
}
