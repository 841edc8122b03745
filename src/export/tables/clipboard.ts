/** A table for the clipboard, in forms that a spreadsheet takes as text: "SEPT2", "1-3" and "0.10" stay as they are. */
import { escapeUTF8 } from 'entities/escape';
import { shownCells, type Cells } from '../../record/table-cells.ts';
import { FORMULA_START } from '../spreadsheets.ts';

/** Excel, LibreOffice and Google Sheets each have their own way to mark a cell as text. */
export function tableAsHtml(table: Cells): string {
  const rows = shownCells(table).map((cells, row) => {
    const tag = row < table.headRows ? 'th' : 'td';
    return cells.map(({ text, rows, columns }) => {
      const value = escapeUTF8(JSON.stringify({ 1: 2, 2: text }));
      const asText = String.raw`style="mso-number-format:'\@'" sdnum="1033;0;@" data-sheets-value="${value}"`;
      return `<${tag} rowspan="${rows}" colspan="${columns}" ${asText}>${escapeUTF8(text)}</${tag}>`;
    });
  });
  return `<meta charset="utf-8"><google-sheets-html-origin><table>${rows.map((row) => `<tr>${row.join('')}</tr>`).join('')}</table>`;
}

/** Plain text has no such mark, so a cell that would run as a formula gets an apostrophe. A signed number would not. */
export function tableAsText({ rows }: Cells): string {
  const isFormula = (text: string): boolean => FORMULA_START.test(text) && !/^[+-][\d.,]*$/.test(text);
  const cellOf = (text: string): string =>
    (isFormula(text) || text.startsWith('"') ? `'${text}` : text).replace(/\s/g, ' ');
  return rows.map((row) => row.map(cellOf).join('\t')).join('\n');
}
