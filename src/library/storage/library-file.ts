/** The whole library as one ZIP file. */
import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { zipStream, type ZipEntry } from '../../core/zip.ts';
import { lessonFile, type Lesson } from '../../stages/classes/lesson-file.ts';
import { mergeExamples, readWholeLesson } from '../teaching/propose-lesson.ts';
import { storedLesson, storeLesson } from '../teaching/stored-lesson.ts';
import { contentsOf, putIn } from './contents.ts';
import { membersOf, readDocument, type Read } from './document-members.ts';
import { FORMAT_VERSION } from './rows.ts';
import type { SharedStore } from './shared-store.ts';

const FORMAT = 'figlens-library';
const MANIFEST = 'library.json';
const LESSON = 'taught.json';

const manifestSchema = z.object({ format: z.literal(FORMAT), version: z.int(), documents: z.array(z.string()) });

export const writeLibraryFile = (store: SharedStore): ReadableStream<Uint8Array> => zipStream(members(store));

async function* members(store: SharedStore): AsyncGenerator<ZipEntry> {
  const documents = await store.documents();
  const manifest = { format: FORMAT, version: FORMAT_VERSION, documents: documents.map(({ id }) => id) };
  yield { name: MANIFEST, input: JSON.stringify(manifest) };
  const lesson = await storedLesson(store.storage);
  if (lesson) yield { name: LESSON, input: lessonFile(lesson) };
  for (const { id, name } of documents) {
    const contents = await contentsOf(store, id);
    if (!contents) throw new Error(`${name} was removed while the library was being saved.`);
    yield* membersOf(contents);
  }
}

export interface Restored {
  documents: number;
  /** Those of them that the library had already. */
  known: number;
  /** Figures that were corrected both here and in the file. */
  conflicts: number;
  /** Whether the file's lesson met another here, which has taken its examples. */
  mergedLessons: boolean;
}

/** Adds the file's documents to the library. The whole file is checked before anything is written. */
export async function restoreLibraryFile(store: SharedStore, file: Blob): Promise<Restored> {
  const { read, documents: ids, version, hasLesson } = await openArchive(file);
  const damaged = refuse('This library file is damaged.');
  for (const id of ids) await readDocument(read, id, version).catch(damaged);
  const lesson = hasLesson ? await read(LESSON).then(readWholeLesson).catch(damaged) : null;
  const mergedLessons = lesson ? await restoreLesson(store, lesson) : false;
  const restored = { documents: ids.length, known: 0, conflicts: 0, mergedLessons };
  for (const id of ids) {
    const { isNew, conflicts } = await putIn(store, await readDocument(read, id, version));
    restored.known += Number(!isNew);
    restored.conflicts += conflicts;
  }
  return restored;
}

/** A library that has a lesson keeps it, and only gains the examples. Gives whether it did gain some so. */
async function restoreLesson(store: SharedStore, lesson: Lesson): Promise<boolean> {
  const own = await storedLesson(store.storage);
  if (!own) return storeLesson(store, lesson).then(() => false);
  const examples = mergeExamples(lesson.examples, own.examples);
  await storeLesson(store, { ...own, examples });
  return examples.length > own.examples.length;
}

const refuse = (message: string) => (cause: unknown) => Promise.reject(new InputError(message, { cause }));

async function openArchive(file: Blob) {
  const notALibrary = refuse('This is not a Figlens library file, or it was cut short.');
  const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = new Map((await reader.getEntries().catch(notALibrary)).map((entry) => [entry.filename, entry]));
  const read: Read = async (path, type) => {
    const entry = entries.get(path);
    // Members are stored as they are, so none can be larger than the file.
    if (!entry || entry.directory || entry.uncompressedSize > file.size) throw new Error(`No usable ${path}`);
    return entry.getData(new BlobWriter(type));
  };
  const manifest = await read(MANIFEST)
    .then(async (member) => manifestSchema.parse(JSON.parse(await member.text())))
    .catch(notALibrary);
  if (manifest.version > FORMAT_VERSION)
    throw new InputError('A newer Figlens saved this library. Update Figlens to open it.');
  return { read, ...manifest, hasLesson: entries.has(LESSON) };
}
