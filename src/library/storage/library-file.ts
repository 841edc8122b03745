/** The whole library as one ZIP file. */
import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { makeZip } from 'client-zip';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { sha256 } from '../../core/sha256.ts';
import { lessonFile, type Lesson } from '../teaching/lesson-file.ts';
import { purgeDocument } from './documents.ts';
import { findByOrigin } from '../corrections/matching.ts';
import { dropAssets } from './results.ts';
import type { SharedStore } from './shared-store.ts';
import { drop, put } from './database.ts';
import { documentSchema, figureSchema, FORMAT_VERSION } from './rows.ts';
import type { StoredAssets, StoredDocument, StoredFigure } from './rows.ts';
import { storedLesson, storeLesson } from '../teaching/stored-lesson.ts';
import { mergeExamples, readWholeLesson } from '../teaching/propose-lesson.ts';

const FORMAT = 'figlens-library';
const MANIFEST = 'library.json';
const LESSON = 'taught.json';

const manifestSchema = z.object({ format: z.literal(FORMAT), version: z.int(), documents: z.array(z.string()) });
const assetsSchema = z.object({
  width: z.number().positive(),
  height: z.number().positive(),
  toRecord: z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]),
  thumbnailType: z.enum(['image/png', 'image/jpeg', 'image/webp']),
  heatmap: z.boolean(),
});
const contentsSchema = z.object({
  document: documentSchema,
  figures: z.array(figureSchema.extend({ assets: assetsSchema.nullable(), features: z.int().min(0) })),
});

export const writeLibraryFile = (store: SharedStore): ReadableStream<Uint8Array> => makeZip(members(store));

async function* members(store: SharedStore): AsyncGenerator<{ name: string; input: Blob | string }> {
  const documents = await store.documents();
  const manifest = { format: FORMAT, version: FORMAT_VERSION, documents: documents.map(({ id }) => id) };
  yield { name: MANIFEST, input: JSON.stringify(manifest) };
  const lesson = await storedLesson(store.storage);
  if (lesson) yield { name: LESSON, input: lessonFile(lesson) };
  for (const document of documents) {
    const member = (path: string, input: Blob | string) => ({ name: `${document.id}/${path}`, input });
    const file = await store.storage.get('files', document.id);
    if (!file) throw new Error(`${document.name} was removed while the library was being saved.`);
    yield member('source', file.content);
    const figures: object[] = [];
    for (const { features, ...row } of await store.storage.rowsOf('figures', document.id)) {
      const stored = row.assetsId ? await store.storage.get('assets', document.id, row.assetsId) : undefined;
      yield member(`${row.id}/features`, new Blob(features.map((feature) => feature.slice())));
      if (stored) yield member(`${row.id}/crop.png`, stored.crop);
      if (stored) yield member(`${row.id}/thumbnail`, stored.thumbnail);
      if (stored?.heatmap) yield member(`${row.id}/heatmap.png`, stored.heatmap);
      const assets = stored && { ...stored, thumbnailType: stored.thumbnail.type, heatmap: stored.heatmap !== null };
      figures.push({ ...row, features: features.length, assets: assets ? assetsSchema.parse(assets) : null });
    }
    yield member('document.json', JSON.stringify({ document, figures }));
  }
}

export interface Restored {
  documents: number;
  /** Figures that were corrected both here and in the file. They stay as they are here. */
  conflicts: number;
  /** Whether the file's lesson met another here, which has taken its examples. */
  mergedLessons: boolean;
}

/** Adds the file's documents to the library. The whole file is checked before anything is written. */
export async function restoreLibraryFile(store: SharedStore, file: Blob): Promise<Restored> {
  const { read, ids, hasLesson } = await openArchive(file);
  const damaged = refuse('This library file is damaged.');
  for (const id of ids) await readDocument(read, id).catch(damaged);
  const lesson = hasLesson ? await read(LESSON).then(readWholeLesson).catch(damaged) : null;
  const mergedLessons = lesson ? await restoreLesson(store, lesson) : false;
  let conflicts = 0;
  for (const id of ids) conflicts += await storeDocument(store, await readDocument(read, id));
  return { documents: ids.length, conflicts, mergedLessons };
}

/** A library that has a lesson keeps it, and only gains the examples. Gives whether it did gain some so. */
async function restoreLesson(store: SharedStore, lesson: Lesson): Promise<boolean> {
  const own = await storedLesson(store.storage);
  if (!own) return storeLesson(store, lesson).then(() => false);
  const examples = mergeExamples(lesson.examples, own.examples);
  await storeLesson(store, { ...own, examples });
  return examples.length > own.examples.length;
}

type Read = (path: string, type?: string) => Promise<Blob>;

const refuse = (message: string) => (cause: unknown) => Promise.reject(new InputError(message, { cause }));
const readJson = async (read: Read, path: string): Promise<unknown> => JSON.parse(await (await read(path)).text());

async function openArchive(file: Blob): Promise<{ read: Read; ids: string[]; hasLesson: boolean }> {
  const notALibrary = refuse('This is not a Figlens library file, or it was cut short.');
  const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = new Map((await reader.getEntries().catch(notALibrary)).map((entry) => [entry.filename, entry]));
  const read: Read = async (path, type) => {
    const entry = entries.get(path);
    // Members are stored as they are, so none can be larger than the file.
    if (!entry || entry.directory || entry.uncompressedSize > file.size) throw new Error(`No usable ${path}`);
    return entry.getData(new BlobWriter(type));
  };
  const manifest = await readJson(read, MANIFEST)
    .then((json) => manifestSchema.parse(json))
    .catch(notALibrary);
  if (manifest.version > FORMAT_VERSION)
    throw new InputError('A newer Figlens saved this library. Update Figlens to open it.');
  return { read, ids: manifest.documents, hasLesson: entries.has(LESSON) };
}

interface Contents {
  document: StoredDocument;
  content: Blob;
  figures: { row: StoredFigure; assets: StoredAssets | null }[];
}

async function readDocument(read: Read, id: string): Promise<Contents> {
  const { document, figures } = contentsSchema.parse(await readJson(read, `${id}/document.json`));
  const content = await read(`${id}/source`);
  const owners = [document.id, await sha256(content), ...figures.map(({ documentId }) => documentId)];
  if (owners.some((owner) => owner !== id)) throw new Error(`A part of ${id} belongs to another document`);
  const contents: Contents = { document, content, figures: [] };
  for (const { assets, features: count, ...row } of figures) {
    const part = (name: string, type = 'image/png') => read(`${id}/${row.id}/${name}`, type);
    const numbers = new Float32Array(await (await part('features')).arrayBuffer());
    const size = numbers.length / count;
    const features = Array.from({ length: Math.min(count, numbers.length) }, (_, i) =>
      numbers.slice(i * size, (i + 1) * size),
    );
    const stored =
      assets && row.assetsId
        ? {
            ...{
              documentId: id,
              id: row.assetsId,
              width: assets.width,
              height: assets.height,
              toRecord: assets.toRecord,
            },
            crop: await part('crop.png'),
            thumbnail: await part('thumbnail', assets.thumbnailType),
            heatmap: assets.heatmap ? await part('heatmap.png') : null,
          }
        : null;
    contents.figures.push({ row: { ...row, features }, assets: stored });
  }
  return contents;
}

/** Of a figure that the library already has, only a correction is taken, and never over another. */
async function storeDocument(store: SharedStore, { document, content, figures }: Contents): Promise<number> {
  const { id } = document;
  let conflicts = 0;
  await purgeDocument(store, id);
  await store.update(id, async () => {
    const analysed = (await store.storage.get('documents', id))?.status === 'done';
    const writes = analysed ? [] : [put('documents', { ...document, removedAt: null }), put('files', { id, content })];
    const own = new Set(await store.storage.rowsOf('figures', id));
    for (const { row, assets } of figures) {
      const twin = [...own].find((other) => other.id === row.id) ?? findByOrigin(own, row.origin);
      if (twin) own.delete(twin);
      if (twin?.revision && row.revision && twin.revision !== row.revision) conflicts++;
      if (twin?.revision || (analysed && !row.revision)) continue;
      if (twin) writes.push(drop('figures', twin.id), ...dropAssets(twin));
      writes.push(put('figures', row), ...(assets ? [put('assets', assets)] : []));
    }
    return writes;
  });
  return conflicts;
}
