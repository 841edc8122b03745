/** The browser reads a file from disk itself, which is quicker than being sent it. */
import { access, constants, mkdtempDisposable, stat, writeFile } from 'node:fs/promises';
import type { PathLike } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.ts';

/** A path, a `file:` URL, or the content itself. */
export type Input = string | URL | Blob;

export interface FileOnDisk {
  path: string;
  /** What the record is to call it. */
  name: string;
}

export async function onDisk(input: Input): Promise<FileOnDisk & AsyncDisposable> {
  if (input instanceof Blob) {
    const folder = await mkdtempDisposable(join(tmpdir(), 'figlens-input-'));
    const path = join(folder.path, 'document');
    await writeFile(path, input.stream()).catch(async (error: unknown) => {
      await folder.remove();
      throw error;
    });
    return {
      path,
      name: input instanceof File ? input.name : 'document',
      [Symbol.asyncDispose]: () => folder.remove(),
    };
  }
  const path = input instanceof URL ? fileURLToPath(input) : resolve(input);
  await checkReadable(path);
  return { path, name: basename(path), [Symbol.asyncDispose]: () => Promise.resolve() };
}

export async function checkReadable(path: PathLike): Promise<void> {
  await access(path, constants.R_OK).catch((cause: NodeJS.ErrnoException) => {
    const message = cause.code === 'EACCES' ? 'You have no permission to read it.' : 'There is no such file.';
    throw new InputError(message, { cause });
  });
  if (!(await stat(path)).isFile()) throw new InputError('It is not a file.');
}
