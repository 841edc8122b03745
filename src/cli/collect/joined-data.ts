/** The values of a whole batch's charts in one table. */
import { existsSync, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { resultPath, writeResult } from '../results.ts';

/** Writes `all.data.csv` from the documents' own tables, which include those that an earlier run made. */
export async function joinData(folder: string, names: string[]): Promise<void> {
  const paths = names.map((name) => resultPath(join(folder, name), 'data')).filter((path) => existsSync(path));
  if (!paths.length) return;
  const tables = await Promise.all(paths.map((path) => openAsBlob(path)));
  const headerLength = (await tables[0].bytes()).indexOf('\n'.charCodeAt(0)) + 1;
  await writeResult(join(folder, 'all'), 'data', new Blob(tables.map((table, i) => table.slice(i && headerLength))));
}
