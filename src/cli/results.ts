/** The files that `analyse` writes for one input. */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { generatorFor, type Request } from '../api/request.ts';
import { bytesOf, type Input } from './list-inputs.ts';
import type { DocumentRecord } from '../record/schema.ts';
import { sha256 } from '../core/sha256.ts';
import { EXTENSIONS, FORMAT_KEYS, type FormatKey } from '../export/format-keys.ts';

export const resultPath = (stem: string, format: FormatKey): string => `${stem}.${EXTENSIONS[format]}`;

/** So that a batch does not find out only after all its work. */
export async function checkWritable(folder: string, option = '--out'): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await (await mkdtempDisposable(join(folder, '.figlens-'))).remove();
  } catch (cause) {
    throw new Error(
      `Nothing can be written to ${folder} (${(cause as NodeJS.ErrnoException).code}). Choose another with ${option}.`,
      { cause },
    );
  }
}

export const writeResult = (stem: string, format: FormatKey, content: Blob): Promise<void> =>
  writeWhole(resultPath(stem, format), content);

/** The file appears whole or not at all, also when several runs share the folder. */
export async function writeWhole(path: string, content: Blob): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.figlens-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content.stream());
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Whether the record comes from this very build, settings and lesson, with nothing failed. */
export function isCurrent(
  { generator: { backend, ...generator }, problems }: DocumentRecord,
  request: Request,
): boolean {
  return isDeepStrictEqual(generator, generatorFor(request)) && !problems.some((problem) => problem.failed);
}

/** Whether the record at `stem` is current, and comes from this very file. */
export async function isRecordCurrent(stem: string, input: Input, request: Request): Promise<boolean> {
  try {
    const record = JSON.parse(await readFile(resultPath(stem, 'json'), 'utf8')) as DocumentRecord;
    return isCurrent(record, request) && record.source.sha256 === (await sha256(await bytesOf(input)));
  } catch {
    return false;
  }
}

export const existingFormats = (stem: string): FormatKey[] =>
  FORMAT_KEYS.filter((format) => existsSync(resultPath(stem, format)));
