import { existsSync, openAsBlob } from 'node:fs';
import { appendFile, mkdir, open, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { hasClass, hasLicence, type DatasetFilter } from '../../export/dataset-filter.ts';
import { datasetItem, METADATA } from '../../export/dataset.ts';
import type { DocumentRecord } from '../../record/schema.ts';

/** Shows that Figlens wrote the folder. The loader ignores hidden files. */
const MARK = '.figlens-dataset';
const PICTURE_PATH = /^[\da-f]{16}\/[^/\\]+\.png$/;

export async function checkDatasetFolder(folder: string): Promise<void> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  if (names.length > 0 && !names.includes(MARK))
    throw new Error(`${folder} is not empty. Give --dataset a folder of its own.`);
}

/** Takes out what an earlier run listed, which a narrower filter must not leave behind, and nothing else. */
export async function startDataset(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, MARK), '');
  if (existsSync(join(folder, METADATA))) {
    await using old = await open(join(folder, METADATA));
    for await (const line of old.readLines()) {
      const path = /"file_name": ?"([^"]+)"/.exec(line)?.[1] ?? '';
      if (!PICTURE_PATH.test(path)) continue;
      await rm(join(folder, path), { force: true });
      // It goes with its last picture.
      await rmdir(join(folder, dirname(path))).catch(() => undefined);
    }
  }
  await writeFile(join(folder, METADATA), '');
}

/** Copies the wanted panels out of the document's ZIP, and gives their number. */
export async function addToDataset(
  folder: string,
  record: DocumentRecord,
  zip: string,
  filter: DatasetFilter,
): Promise<number> {
  const items = (hasLicence(record, filter) ? record.figures : []).flatMap((figure, index) =>
    figure.panels
      .filter((panel) => hasClass(panel, filter))
      .map((panel) => ({ from: panel.picture, ...datasetItem({ record }, index, panel) })),
  );
  if (items.length === 0) return 0;
  const entries = await new ZipReader(new BlobReader(await openAsBlob(zip)), { useWebWorkers: false }).getEntries();
  const byName = new Map(entries.map((entry) => [entry.filename, entry]));
  await mkdir(join(folder, dirname(items[0].path)), { recursive: true });
  for (const { from, path, line } of items) {
    const entry = byName.get(from ?? '');
    if (!entry || entry.directory) throw new Error(`${zip} lacks a panel's picture. Run again with --force.`);
    const picture = await entry.getData(new Uint8ArrayWriter());
    await appendFile(join(folder, METADATA), line);
    await writeFile(join(folder, path), picture);
  }
  return items.length;
}
