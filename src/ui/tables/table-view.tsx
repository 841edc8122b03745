import { ArrowLeft, ArrowUpToLine, BetweenHorizontalStart, Copy, Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { tableAsHtml, tableAsText } from '../../export/tables/clipboard.ts';
import { documentStem } from '../../export/names.ts';
import type { TableRef } from '../../library/search/papers.ts';
import type { Query } from '../../library/search/query.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import {
  joinedToRowAbove,
  tableTitle,
  withCell,
  withoutRow,
  withRowBelow,
  type Cells,
} from '../../record/table-cells.ts';
import type { Table } from '../../record/table.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { Marked } from '../controls/marked.tsx';
import { UndoControls } from '../figure/correct-controls.tsx';
import { paperTitle } from '../papers/naming.ts';
import { correctTable } from '../state/correcting.ts';
import { copyAs, exportExcerpt } from '../state/exporting.ts';
import { ALL_TABLES, go, hrefOf, type Route } from '../state/route.ts';
import { CellGrid, type Place } from './cell-grid.tsx';
import { TableCrop } from './table-crop.tsx';

interface Props {
  at: Route;
  document: StoredDocument;
  table: Table;
  query: Query;
}

/** A table's cells beside its crop. */
export function TableView({ at, document, table, query }: Props) {
  const ref = { documentId: document.id, id: table.id };
  const { page, box, rotation, caption } = table;
  const parts = page && box ? [{ page, box, rotation }, ...table.continued] : [];
  const back = () => go({ ...at, table: ALL_TABLES });
  useShortcuts({ Escape: back });
  const copy = () => copyAs({ 'text/html': tableAsHtml(table), 'text/plain': tableAsText(table) });
  const save = () => exportExcerpt('xlsx', { tables: [ref] }, `${documentStem(document.name)}-${table.id}`);
  return (
    <div className="figure-view">
      <div className="figure-bar">
        <IconButton icon={ArrowLeft} label="Back to the tables" onClick={back} />
        <div className="figure-name">
          <h1>{tableTitle(table)}</h1>
          <a className="hint" href={hrefOf({ doc: document.id })}>
            {paperTitle(document)}
          </a>
        </div>
        <div className="row tight end">
          <UndoControls />
          <Button icon={Copy} disabled={!table.rows.length} onClick={copy}>
            Copy
          </Button>
          <Button icon={Download} disabled={!table.rows.length} onClick={save}>
            Save for Excel
          </Button>
        </div>
      </div>
      {caption?.text && (
        <p className="table-caption">
          <Marked text={caption.text} query={query} />
        </p>
      )}
      <div className="table-bench">
        {parts.length > 0 && (
          <section className="table-crops" aria-label="As printed" tabIndex={0}>
            {parts.map((part, i) => (
              <TableCrop key={i} documentId={document.id} part={part} />
            ))}
          </section>
        )}
        <section className="table-cells" aria-label="As read">
          {table.rows.length ? (
            <Editor tableRef={ref} table={table} query={query} />
          ) : (
            <p className="hint">No cells could be read.</p>
          )}
          {table.notes.map((note, i) => (
            <p key={i} className="hint">
              <Marked text={note} query={query} />
            </p>
          ))}
        </section>
      </div>
    </div>
  );
}

function Editor({ tableRef, table, query }: { tableRef: TableRef; table: Table; query: Query }) {
  const [wanted, choose] = useState<Place>({ row: 0, column: 0 });
  const row = Math.min(wanted.row, table.rows.length - 1);
  const onRow = (change: (cells: Cells, row: number) => Cells) => () =>
    correctTable(tableRef, (latest) => change(latest, row));
  return (
    <>
      <div className="row tight">
        <p className="hint">
          {table.source === 'ocr' && 'Read from a picture, so check it. '}
          {table.edited ? 'Corrected.' : 'Click a cell to correct it.'}
        </p>
        <div className="row tight end">
          <span className="hint">Row {row + 1}</span>
          <IconButton
            icon={ArrowUpToLine}
            label="Join the row to the one above"
            disabled={!row}
            onClick={onRow(joinedToRowAbove)}
          />
          <IconButton icon={BetweenHorizontalStart} label="Add a row below" onClick={onRow(withRowBelow)} />
          <IconButton
            icon={Trash2}
            label="Remove the row"
            disabled={table.rows.length < 2}
            onClick={onRow(withoutRow)}
          />
        </div>
      </div>
      <div className="cells-frame">
        <CellGrid
          table={table}
          label={tableTitle(table)}
          query={query}
          chosen={{ ...wanted, row }}
          onChoose={choose}
          onCommit={({ row, column }, text) => correctTable(tableRef, (latest) => withCell(latest, row, column, text))}
        />
      </div>
    </>
  );
}
