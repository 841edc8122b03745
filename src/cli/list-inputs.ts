import { openAsBlob } from 'node:fs';
import { access, constants, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { belongsInBatch } from '../sources/file-kinds.ts';

export interface Input {
  path: string;
  /** Where its results go under the output folder, less their extension. */
  name: string;
}

/** Files keep their name, and those in folders their sub-folders too. With `root`, names are paths from there. */
export async function listInputs(paths: string[], root?: string): Promise<Input[]> {
  const inputs = new Map<string, Input>();
  for (const given of paths.map((path) => resolve(path))) {
    const isFolder = (await stat(given).catch(() => null))?.isDirectory();
    for (const path of isFolder ? await filesUnder(given, []) : [given]) {
      if (!inputs.has(path))
        inputs.set(path, { path, name: nameUnder(root ?? (isFolder ? given : dirname(given)), path) });
    }
  }
  return separateNamesakes([...inputs.values()]);
}

/** `above` holds the folders on the way here, which a link must not lead back into. */
async function filesUnder(folder: string, above: string[]): Promise<string[]> {
  const real = await realpath(folder);
  if (above.includes(real)) return [];
  const found: string[][] = [];
  for (const name of (await readdir(folder)).sort()) {
    const path = join(folder, name);
    const entry = await stat(path).catch(() => null);
    if (entry?.isDirectory() && !name.startsWith('.')) found.push(await filesUnder(path, [...above, real]));
    else if (entry?.isFile() && (await belongsInBatch(name, await openAsBlob(path)))) found.push([path]);
  }
  return found.flat();
}

const isInside = (folder: string, path: string): boolean =>
  relative(folder, path).split(sep)[0] !== '..' && !isAbsolute(relative(folder, path));

function nameUnder(folder: string, path: string): string {
  if (!isInside(folder, path)) throw new Error(`${path} is not inside the --root folder.`);
  return relative(folder, path) || basename(path);
}

/** When two files would share a name, every file is named from the folder that holds them all. */
function separateNamesakes(inputs: Input[]): Input[] {
  if (new Set(inputs.map(({ name }) => name)).size === inputs.length) return inputs;
  let common = dirname(inputs[0].path);
  while (common !== dirname(common) && !inputs.every(({ path }) => isInside(common, path))) common = dirname(common);
  return inputs.map(({ path }) => ({ path, name: nameUnder(common, path) }));
}

export async function checkReadable(path: string): Promise<void> {
  await access(path, constants.R_OK).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(cause.code === 'ENOENT' ? 'There is no such file.' : 'You have no permission to read it.', {
      cause,
    });
  });
}
