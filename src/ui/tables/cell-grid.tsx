import { useState, type KeyboardEvent } from 'react';
import type { Query } from '../../library/search/query.ts';
import { shownCells, type Cells, type ShownCell } from '../../record/table-cells.ts';
import { CommitField } from '../controls/commit-field.tsx';
import { Marked } from '../controls/marked.tsx';

export type Place = Pick<ShownCell, 'row' | 'column'>;

interface Props {
  table: Cells;
  label: string;
  query: Query;
  chosen: Place;
  onChoose: (place: Place) => void;
  onCommit: (place: Place, text: string) => void;
}

/** In characters. A shorter cell, such as a value with its interval, stays on one line. */
const SHORT = 24;

const covers = (cell: ShownCell, { row, column }: Place): boolean =>
  row >= cell.row && row < cell.row + cell.rows && column >= cell.column && column < cell.column + cell.columns;

/** The arrow keys move from cell to cell. A click, Enter or F2 opens one for typing. */
export function CellGrid({ table, label, query, chosen, onChoose, onCommit }: Props) {
  const [isTyping, setTyping] = useState(false);
  const rows = shownCells(table);
  const current = rows.flat().find((cell) => covers(cell, chosen)) ?? rows[0][0];

  function onKeyDown(event: KeyboardEvent<HTMLTableElement>): void {
    const focus = ({ row, column }: Place) =>
      event.currentTarget.querySelector<HTMLElement>(`[data-place="${row} ${column}"]`)?.focus();
    if (isTyping) {
      if (event.key === 'Escape' || (event.key === 'Enter' && !event.nativeEvent.isComposing)) focus(current);
      return;
    }
    const { row, column } = current;
    const steps: Partial<Record<string, Place>> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + current.rows, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + current.columns },
    };
    const step = steps[event.key];
    if (step) focus(rows.flat().find((cell) => covers(cell, step)) ?? current);
    else if (event.key === 'Enter' || event.key === 'F2') setTyping(true);
    else return;
    event.preventDefault();
  }

  return (
    <table className="cells" role="grid" aria-label={label} onKeyDown={onKeyDown}>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} data-chosen={row === current.row}>
            {cells.map((cell) => {
              const Tag = row < table.headRows && cell.text ? 'th' : 'td';
              return (
                <Tag
                  key={cell.column}
                  rowSpan={cell.rows}
                  colSpan={cell.columns}
                  data-head={row < table.headRows}
                  data-short={cell.text.length < SHORT}
                  data-place={`${row} ${cell.column}`}
                  tabIndex={cell === current ? 0 : -1}
                  onFocus={() => onChoose(cell)}
                  onClick={() => setTyping(true)}
                  onBlur={({ target, currentTarget }) => target !== currentTarget && setTyping(false)}
                >
                  <Marked text={cell.text} query={query} />
                  {isTyping && cell === current && (
                    <CommitField
                      label={`Row ${row + 1}, column ${cell.column + 1}`}
                      value={cell.text}
                      onCommit={(text) => onCommit(cell, text.trim())}
                      multiline
                      autoFocus
                    />
                  )}
                </Tag>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
