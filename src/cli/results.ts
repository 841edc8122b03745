/** The files that `analyse` writes for one input. */
import { randomUUID } from 'node:crypto';
import { existsSync, openAsBlob } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { generatorOf, type BatchRequest } from './page/protocol.ts';
import type { DocumentRecord } from '../record/schema.ts';
import { sha256 } from '../core/sha256.ts';
import { EXTENSIONS, FORMAT_KEYS, type FormatKey } from '../export/format-keys.ts';

const resultPath = (stem: string, format: FormatKey): string => `${stem}.${EXTENSIONS[format]}`;

/** The result appears whole or not at all, also when several runs share the folder. */
export async function writeResult(stem: string, format: FormatKey, content: AsyncIterable<Buffer>): Promise<void> {
  await mkdir(dirname(stem), { recursive: true });
  const draft = join(dirname(stem), `.figlens-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content);
    await rename(draft, resultPath(stem, format));
  } finally {
    await rm(draft, { force: true });
  }
}

/** Whether the record at `stem` comes from this very file, build, settings and lesson, with nothing failed. */
export async function isRecordCurrent(stem: string, input: string, request: BatchRequest): Promise<boolean> {
  try {
    const record = JSON.parse(await readFile(resultPath(stem, 'json'), 'utf8')) as DocumentRecord;
    return (
      isDeepStrictEqual(record.generator, generatorOf(request)) &&
      !record.problems.some((problem) => problem.failed) &&
      record.source.sha256 === (await sha256(await openAsBlob(input)))
    );
  } catch {
    return false;
  }
}

export const existingFormats = (stem: string): FormatKey[] =>
  FORMAT_KEYS.filter((format) => existsSync(resultPath(stem, format)));
