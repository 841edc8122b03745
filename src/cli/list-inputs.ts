import { isUtf8 } from 'node:buffer';
import { openAsBlob, type PathLike } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { checkReadable } from '../api/node/input.ts';
import { belongsInBatch } from '../sources/file-kinds.ts';
import { packArticle, type Gathered } from '../sources/jats/package/gather.ts';
import type { Member } from '../sources/jats/package/members.ts';
import { withArticles } from './with-articles.ts';

interface Found {
  path: string;
  /** The path as the disk has it, where that is not UTF-8. */
  bytes?: Buffer;
  /** Why it cannot be read. */
  trouble?: string;
}

export interface Input extends Found {
  /** Where its results go under the output folder, less their extension. */
  name: string;
  /** Of an XML file, with the pictures that lie beside it. */
  article?: Gathered<Member>;
}

export async function openFile(path: PathLike): Promise<Blob> {
  await checkReadable(path);
  return openAsBlob(path);
}

export const bytesOf = ({ path, bytes, article }: Input): Promise<Blob> =>
  article ? packArticle(article) : openFile(bytes ?? path);

/** What an analyser takes. The browser cannot open a path that is not UTF-8. */
export const contentOf = async (input: Input): Promise<string | File> =>
  input.bytes || input.article ? new File([await bytesOf(input)], basename(input.path)) : input.path;

/** Files keep their name, and those in folders their sub-folders too. With `root`, names are paths from there. */
export async function listInputs(paths: string[], root?: string): Promise<Input[]> {
  const inputs = new Map<string, Input>();
  const named = paths.map((path) => resolve(path));
  for (const given of named) {
    const isFolder = (await stat(given).catch(() => null))?.isDirectory();
    for (const found of isFolder ? await filesUnder({ path: given }, []) : [{ path: given }]) {
      const name = nameUnder(root ?? (isFolder ? given : dirname(given)), found.path);
      if (!inputs.has(found.path)) inputs.set(found.path, { ...found, name });
    }
  }
  return separateNamesakes(await withArticles([...inputs.values()], named));
}

/** `above` holds the folders on the way here, which a link must not lead back into. */
async function filesUnder(folder: Found, above: string[]): Promise<Found[]> {
  const names = await readdir(folder.bytes ?? folder.path, 'buffer').catch(() => null);
  if (!names) return [{ ...folder, trouble: 'You have no permission to read this folder.' }];
  const real = await realpath(folder.bytes ?? folder.path, 'latin1');
  if (above.includes(real)) return [];
  const found: Found[][] = [];
  for (const raw of names.sort((a, b) => a.compare(b))) {
    // Names from older systems and archives are mostly Latin-1.
    const name = raw.toString(isUtf8(raw) ? 'utf8' : 'latin1');
    if (name.startsWith('.')) continue;
    const bytes = Buffer.concat([folder.bytes ?? Buffer.from(folder.path), Buffer.from(sep), raw]);
    const child = { path: join(folder.path, name), ...(!isUtf8(bytes) && { bytes }) };
    const entry = await stat(bytes).catch(() => null);
    if (entry?.isDirectory()) found.push(await filesUnder(child, [...above, real]));
    else if (!entry) found.push([{ ...child, trouble: 'It is a broken link, or you have no permission to read it.' }]);
    else if (entry.isFile() && (await belongsInBatch(name, await openFile(bytes).catch(() => new Blob()))))
      found.push([child]);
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
  return inputs.map((input) => ({ ...input, name: nameUnder(common, input.path) }));
}
