/** The ways that files come in: chosen, dropped, pasted, or found in a folder. */
import { count } from '../../core/count.ts';
import { downloaded } from '../../core/errors.ts';
import { ACCEPTED_EXTENSIONS, belongsInBatch } from '../../sources/file-kinds.ts';
import { isXmlName } from '../../sources/jats/package/members.ts';
import type { Added } from '../../library/storage/documents.ts';
import { expectFile } from './engine-client.ts';
import { keepStorage, LIBRARY_EXTENSION, restoreLibrary } from './housekeeping.ts';
import { warnOnLeaving } from './leaving.ts';
import { library, refreshDocuments } from './library-client.ts';
import { notify, report } from './notices.ts';
import { pick } from './pick.ts';
import { currentSettings } from './preferences.ts';
import { go } from './route.ts';
import { createStore } from './store.ts';
import { propose, TAUGHT_EXTENSION } from './teaching.ts';

export const FILE_INPUT_ID = 'file-input';
export const ACCEPT = [...ACCEPTED_EXTENSIONS, LIBRARY_EXTENSION, TAUGHT_EXTENSION].join(',');

/** A file on its way to being the open document. Until it is, no other document may pass for it. */
export const opening = createStore<File | null>(null);

/** Libraries come first, so that their papers are known, and a lesson last, so that its preview stays on screen. */
export async function addFiles(files: File[]): Promise<void> {
  const kindOf = ({ name }: File) =>
    [LIBRARY_EXTENSION, TAUGHT_EXTENSION].find((it) => name.toLowerCase().endsWith(it));
  const byKind = Map.groupBy(files, kindOf);
  for (const file of byKind.get(LIBRARY_EXTENSION) ?? []) await restoreLibrary(file);
  await addPapers(byKind.get(undefined) ?? []);
  const [lesson, ...more] = byKind.get(TAUGHT_EXTENSION) ?? [];
  if (lesson) await propose(lesson);
  for (const { name } of more) report(`${name} was not imported`)('Lessons are taken one at a time. Add it next.');
}

/** Only a file from a chosen folder knows its own path. */
const droppedPaths = new WeakMap<File, string>();
const pathOf = (file: File): string => droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);

async function addPapers(given: File[]): Promise<void> {
  const hasXml = given.length > 1 && given.some(({ name }) => isXmlName(name));
  const files = hasXml ? await (await downloaded(import('./with-articles.ts'))).withArticles(given, pathOf) : given;
  if (!files.length) return;
  const only = files.length === 1 ? files[0] : null;
  opening.set(only);
  const release = warnOnLeaving();
  const [settings, now] = [currentSettings(), Date.now()];
  const added: Added[] = [];
  for (const file of files) {
    await library.add(file, settings, now).then((result) => added.push(result), report(file.name));
  }
  await refreshDocuments().finally(release);
  if (added.length) keepStorage();
  if (added.length && !only) go({});
  const known = added.filter(({ knownAs }) => knownAs !== null);
  if (known.length)
    notify({ title: 'Already in the library', detail: only ? `As ${known[0].knownAs}` : count(known.length, 'file') });
  if (only && opening.get() === only) {
    if (added.length) go({ doc: added[0].id });
    opening.set(null);
  }
}

export const chooseFiles = (): void => document.getElementById(FILE_INPUT_ID)?.click();

export async function chooseFolder(): Promise<void> {
  expectFile();
  await addBatch([], await pick({ webkitdirectory: true }));
}

export async function addDropped({ items }: DataTransfer): Promise<void> {
  // The items can be read only until the event's handler first waits.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const loose = dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? [file] : []));
  const folders = dropped.flatMap(({ entry }) => (entry?.isDirectory ? [entry] : []));
  if (!folders.length) return addFiles(loose);
  await addBatch(loose, (await Promise.all(folders.map(filesUnder))).flat());
}

export async function addExample(): Promise<void> {
  const response = await fetch(`${import.meta.env.BASE_URL}example.pdf`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  await addFiles([new File([await response.blob()], 'example.pdf')]);
}

async function addBatch(loose: File[], inFolders: File[]): Promise<void> {
  const belongs = await Promise.all(inFolders.map((file) => belongsInBatch(file.name, file)));
  const files = [...loose, ...inFolders.filter((_, index) => belongs[index])];
  if (files.length) await addFiles(files);
  else notify({ title: 'Nothing to add', detail: 'The folder holds no PDF, picture or JATS article.', isError: true });
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      droppedPaths.set(file, entry.fullPath);
      return [file];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const files: File[] = [];
    // A folder is handed over a hundred entries at a time.
    for (;;) {
      const children = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (!children.length) return files;
      for (const child of children) files.push(...(await filesUnder(child)));
    }
  } catch (error) {
    report(entry.name)(error);
    return [];
  }
}
