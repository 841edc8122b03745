/** A record's head as the user has corrected it: the article's facts, and the cells of its tables. */
import { least } from '../core/collections.ts';
import { iou } from '../core/geometry.ts';
import { fieldsSetBy, withFields, type Correction, type Edit } from './corrections.ts';
import type { Head } from './schema.ts';
import type { Cells } from './table-cells.ts';
import type { Table } from './table.ts';

const SAME_TABLE_IOU = 0.5;

type Seen = Omit<Table, 'rows' | 'edited'>;

export function tableEdit({ rows, edited, ...seen }: Table, set: Partial<Cells>): Edit {
  return { of: 'tables', part: seen.id, seen, set: { rows, ...set } };
}

export function correctedHead(head: Head, corrections: Correction[]): Head {
  const { source = [], tables = [] } = Object.groupBy(corrections, ({ of }) => of);
  return {
    ...head,
    source: withFields(head.source, fieldsSetBy(source)),
    ...(tables.length > 0 && { tables: tables.reduce(withCorrectedTable, head.tables ?? []) }),
  };
}

/** A table that is no longer found stands as the user left it. */
function withCorrectedTable(tables: Table[], correction: Correction): Table[] {
  const [seen, set] = [correction.seen as Seen, correction.set as Pick<Cells, 'rows'>];
  const twin = least(tables, (table) => -likeness(table, seen) || Infinity);
  const edited = [...new Set([...(twin?.edited ?? []), ...Object.keys(set)])];
  // The spans and the head that are found later need not suit the user's rows.
  const cells = { spans: seen.spans, headRows: seen.headRows, ...set, edited };
  if (twin) return tables.with(tables.indexOf(twin), { ...twin, ...cells });
  let { id } = seen;
  for (let copy = 2; tables.some((table) => table.id === id); copy++) id = `${seen.id}_${copy}`;
  return [...tables, { ...seen, ...cells, id }];
}

/** Zero for another table. An id alone proves nothing, since it counts the unnumbered tables before it. */
function likeness({ id, number, page, box }: Table, seen: Seen): number {
  if (page !== seen.page) return 0;
  const overlap = box && seen.box ? iou(box, seen.box) : Number(id === seen.id);
  return overlap >= SAME_TABLE_IOU || (overlap > 0 && number === seen.number) ? overlap : 0;
}
