/** A workbook with a sheet for each table. Every cell is text, so no spreadsheet makes a date or a formula of one. */
import { escapeUTF8 } from 'entities/escape';
import { zipStream, type ZipEntry } from '../../core/zip.ts';
import { shownCells, tableTitle, type Cells } from '../../record/table-cells.ts';
import { MAX_CELL_CHARACTERS } from '../spreadsheets.ts';
import type { ExportDocuments } from '../types.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const CONTENTS = ['sheet', 'document', 'doi', 'title', 'table', 'page', 'caption', 'notes', 'source', 'corrected'];
/** In characters. */
const COLUMN = { least: 6, most: 50 };
const MAX_SHEET_NAME = 31;

/** Number format 49 is "@", text. Style 1 is that, and style 2 that in bold. */
const STYLES = `<styleSheet ${MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>\
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill>\
<fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>\
<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf/><xf numFmtId="49" applyNumberFormat="1"/>\
<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/></cellXfs>\
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

export const writeXlsx = (documents: ExportDocuments): ReadableStream<Uint8Array> => zipStream(parts(documents));

async function* parts(documents: ExportDocuments): AsyncGenerator<ZipEntry> {
  const contents = [CONTENTS];
  const names = ['Contents'];
  for await (const {
    record: { source, tables = [] },
  } of documents) {
    for (const table of tables) {
      const title = tableTitle(table);
      const name = `${names.length} ${title}`.replace(/[^\p{L}\p{N} .-]/gu, '').slice(0, MAX_SHEET_NAME);
      yield part(`xl/worksheets/sheet${names.length}.xml`, sheetOf(table));
      names.push(name);
      const { page, caption, notes, edited } = table;
      const about = [source.name, source.doi, source.title, title, page, caption?.text, notes.join(' '), table.source];
      contents.push([name, ...about, edited !== undefined].map((value) => String(value ?? '')));
    }
  }
  yield part('xl/worksheets/sheet0.xml', sheetOf({ rows: contents, headRows: 1, spans: [] }));
  yield part('xl/styles.xml', STYLES);
  yield* indexOf(names);
}

const part = (name: string, xml: string): ZipEntry => ({ name, input: `<?xml version="1.0" encoding="UTF-8"?>${xml}` });

function* indexOf(names: string[]): Generator<ZipEntry> {
  const each = (write: (i: number) => string): string => names.map((_, i) => write(i)).join('');
  const link = (id: string, type: string, to: string) =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${to}"/>`;
  const links = (all: string) => `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all}</Relationships>`;
  const typed = (path: string, type: string) =>
    `<Override PartName="/xl/${path}.xml" ContentType="${TYPES}.${type}+xml"/>`;
  const sheets = each((i) => `<sheet name="${names[i]}" sheetId="${i + 1}" r:id="sheet${i}"/>`);
  yield part('xl/workbook.xml', `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${sheets}</sheets></workbook>`);
  const toSheets = each((i) => link(`sheet${i}`, 'worksheet', `worksheets/sheet${i}.xml`));
  yield part('xl/_rels/workbook.xml.rels', links(toSheets + link('styles', 'styles', 'styles.xml')));
  yield part('_rels/.rels', links(link('workbook', 'officeDocument', 'xl/workbook.xml')));
  const types =
    typed('workbook', 'sheet.main') +
    typed('styles', 'styles') +
    each((i) => typed(`worksheets/sheet${i}`, 'worksheet'));
  const forLinks = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  yield part('[Content_Types].xml', `<Types xmlns="${SCHEMAS}/package/2006/content-types">${forLinks}${types}</Types>`);
}

function sheetOf(table: Cells): string {
  const shown = shownCells(table);
  const rows = shown.map((cells, row) => {
    const style = row < table.headRows ? 2 : 1;
    const xml = cells.map(
      ({ column, text }) =>
        `<c r="${placeOf(row, column)}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${textOf(text)}</t></is></c>`,
    );
    return `<row r="${row + 1}">${xml.join('')}</row>`;
  });
  const merges = shown
    .flat()
    .filter(({ rows, columns }) => rows * columns > 1)
    .map(
      ({ row, column, rows, columns }) =>
        `<mergeCell ref="${placeOf(row, column)}:${placeOf(row + rows - 1, column + columns - 1)}"/>`,
    );
  const columns = (table.rows.at(0) ?? []).map((_, i) => {
    const longest = table.rows.reduce((most, row) => Math.max(most, row[i].length), COLUMN.least);
    return `<col min="${i + 1}" max="${i + 1}" width="${Math.min(longest, COLUMN.most) + 2}" customWidth="1"/>`;
  });
  const list = (tag: string, items: string[]): string => (items.length ? `<${tag}>${items.join('')}</${tag}>` : '');
  return `<worksheet ${MAIN}>${list('cols', columns)}<sheetData>${rows.join('')}</sheetData>${list('mergeCells', merges)}</worksheet>`;
}

const lettersOf = (column: number): string =>
  column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
const placeOf = (row: number, column: number): string => lettersOf(column) + (row + 1);

/** XML allows no control characters, and Excel reads "_x0041_" as a character's code. */
const textOf = (text: string): string =>
  escapeUTF8(
    text
      .slice(0, MAX_CELL_CHARACTERS)
      .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ')
      .replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_'),
  );
