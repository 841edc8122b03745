import { PencilLine } from 'lucide-react';
import { useState } from 'react';
import { count } from '../../core/count.ts';
import type { TableRef } from '../../library/search/papers.ts';
import { rangesIn, type Query } from '../../library/search/query.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { tableTitle } from '../../record/table-cells.ts';
import type { Table } from '../../record/table.ts';
import { Button } from '../controls/button.tsx';
import { Marked } from '../controls/marked.tsx';
import { FacetFilters } from '../papers/facet-filters.tsx';
import { paperName } from '../papers/naming.ts';
import { exportExcerpt } from '../state/exporting.ts';
import { ALL_TABLES, figurePath, hrefOf, isFiltered, type Route } from '../state/route.ts';

const AT_A_TIME = 40;
/** The rows of a table that its card shows, after its first. */
const ROWS_SHOWN = 4;

interface Props {
  at: Route;
  all: StoredDocument[];
  /** Undefined until the library has answered. */
  hits: TableRef[] | undefined;
  query: Query;
}

export function TableList({ at, all, hits, query }: Props) {
  const [shown, setShown] = useState(AT_A_TIME);
  const save = () =>
    exportExcerpt('xlsx', { tables: hits ?? [] }, all.find(({ id }) => id === at.doc)?.name ?? 'figlens-tables');
  return (
    <>
      <div className="filter-bar">
        {!at.doc && (
          <div className="row filters">
            <FacetFilters at={at} />
          </div>
        )}
        <p className="hint" role="status">
          {hits && count(hits.length, 'table')}
        </p>
        {isFiltered(at) && (
          <a className="hint" href={hrefOf({ doc: at.doc, table: ALL_TABLES })}>
            Clear
          </a>
        )}
        <div className="row end">
          <Button disabled={!hits?.length} onClick={save}>
            Save for Excel
          </Button>
        </div>
      </div>
      {hits?.length === 0 ? (
        <div className="empty">
          <h2>{isFiltered(at) ? 'No table matches' : 'No tables were found'}</h2>
        </div>
      ) : (
        <div className="table-list">
          <ul aria-label="Tables">
            {hits?.slice(0, shown).map((hit) => {
              const document = all.find(({ id }) => id === hit.documentId);
              const table = document?.head?.tables?.find(({ id }) => id === hit.id);
              return document && table && <TableCard key={figurePath(hit)} {...{ at, document, table, query }} />;
            })}
          </ul>
          {hits && hits.length > shown && <Button onClick={() => setShown(shown + AT_A_TIME)}>Show more</Button>}
        </div>
      )}
    </>
  );
}

function TableCard({
  at,
  document,
  table,
  query,
}: Pick<Props, 'at' | 'query'> & { document: StoredDocument; table: Table }) {
  const [first = [], ...rest] = table.rows;
  const matching = rest.filter((row) => row.some((text) => rangesIn(text, query, 'exact').length));
  const rows = [first, ...(matching.length ? matching : rest).slice(0, ROWS_SHOWN)];
  return (
    <li className="card">
      <div className="card-text">
        <div className="card-title">
          <h2>
            <a href={hrefOf({ ...at, table: figurePath({ documentId: document.id, id: table.id }) })}>
              {tableTitle(table)}
            </a>
          </h2>
          {table.edited && <PencilLine role="img" aria-label="corrected" />}
          <span className="hint">{at.doc ? table.page && `page ${table.page}` : paperName(document)}</span>
        </div>
        <p className="excerpt">
          <Marked text={table.caption?.text ?? ''} query={query} />
        </p>
        <table className="cells glimpse">
          <tbody>
            {rows.map((row, i) => (
              <tr key={i}>
                {row.map((text, column) => (
                  <td key={column} data-head={!i}>
                    <Marked text={text} query={query} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <p className="hint">
          {count(table.rows.length, 'row')}, {count(first.length, 'column')}
        </p>
      </div>
    </li>
  );
}
