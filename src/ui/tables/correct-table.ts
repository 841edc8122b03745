import type { TableRef } from '../../library/search/papers.ts';
import type { Table } from '../../record/table.ts';
import { correctHead, correctionsStored } from '../state/correcting.ts';
import { library } from '../state/library-client.ts';
import { report } from '../state/notices.ts';

let latest: Promise<unknown> = Promise.resolve();

/** `change` is given the table as the corrections before it have left it, which the screen may not show yet. */
export function correctTable({ documentId, id }: TableRef, change: (table: Table) => Partial<Table>): void {
  const correct = async () => {
    await correctionsStored();
    const table = (await library.document(documentId))?.head?.tables?.find((table) => table.id === id);
    if (table) await correctHead(documentId, { of: 'tables', part: id, set: change(table) });
  };
  latest = latest.then(correct).catch(report('The correction was not made'));
}
