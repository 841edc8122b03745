/** Everything that the page asks of the library. It runs in a worker, so that no size of library holds up the page. */
import { tally } from '../core/collections.ts';
import type { Box } from '../core/geometry.ts';
import type { Settings } from '../stages/settings.ts';
import type { FormatKey } from '../export/format-keys.ts';
import { FORMATS } from '../export/formats.ts';
import type { ExportTools } from '../export/types.ts';
import { lessonFile, type Lesson } from './teaching/lesson-file.ts';
import { Catalogue } from './search/catalogue.ts';
import { censusOf } from './teaching/class-counts.ts';
import type { Correction } from './corrections/corrections.ts';
import { addDocument, changeEntry, purgeDocument, purgeRemovedBefore, type EntryChange } from './storage/documents.ts';
import { gather, type Excerpt } from './excerpts.ts';
import { CLASSIFIER, renewFeatures, type Classify } from './teaching/features.ts';
import { restoreLibraryFile, writeLibraryFile } from './storage/library-file.ts';
import { mappedPanels, sketchesOf } from './map/mapped-panels.ts';
import { unsolved } from './corrections/free-captions.ts';
import type { Recomputed } from './corrections/recompute.ts';
import { createResultWriter, type ResultWriter } from './storage/results.ts';
import { correctFigure, drawFigure, storeRecomputed, undoStep, type Step } from './corrections/revisions.ts';
import { search, similarPanels, type Filters, type Results } from './search/search.ts';
import { SharedStore, type Change } from './storage/shared-store.ts';
import { LESSON_ID, type FigureRef, type StoredDocument, type StoredFigure } from './storage/rows.ts';
import { Sweeps, type Labelled } from './corrections/bulk-changes.ts';
import { storedLesson } from './teaching/stored-lesson.ts';
import { fitLesson, importLesson, previewOf } from './teaching/propose-lesson.ts';

const PATIENCE_MS = 300;

export interface Search extends Filters {
  documentId?: string;
  /** Ranks panels by their likeness to this one, instead of looking for words. */
  like?: FigureRef & { panel: number };
}

export type Library = ReturnType<typeof createLibrary>;

/** Browsers move a large blob to disk as it grows. */
async function toBlob(stream: ReadableStream<Uint8Array>): Promise<Blob> {
  // A response does not say why its stream failed, but a pipe does.
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const [, blob] = await Promise.all([stream.pipeTo(writable, { preventAbort: true }), new Response(readable).blob()]);
  return blob;
}

export function createLibrary(otherTabs: Pick<BroadcastChannel, 'postMessage' | 'onmessage'>) {
  let tellPage: ((change: Change) => void) | undefined;
  const notice = (change: Change): void => {
    catalogue.notice(change);
    tellPage?.(change);
  };
  otherTabs.onmessage = ({ data }: MessageEvent<Change>) => notice(data);
  const store = new SharedStore((change) => {
    otherTabs.postMessage(change);
    notice(change);
  });
  const { storage } = store;
  const catalogue = new Catalogue(store);
  const writers = new Map<string, ResultWriter>();
  const sweeps = new Sweeps(store);
  let proposed: Lesson | undefined;

  return {
    /** The listener hears of every change, whichever tab made it. */
    watch: (listener: (change: Change) => void) => void (tellPage = listener),
    trouble: () => storage.trouble(),
    saveWhatIsHeld: () => store.saveWhatIsHeld(),

    documents: () => store.documents(),
    document: (id: string) => storage.get('documents', id),
    file: async (id: string) => (await storage.get('files', id))?.content,
    add: (file: File, settings: Settings, addedAt: number) => addDocument(store, file, settings, addedAt),
    changeEntry: (id: string, change: EntryChange, onlyIf?: StoredDocument['status']) =>
      changeEntry(store, id, change, onlyIf),
    purge: (id: string) => purgeDocument(store, id).then(() => store.saveWhatIsHeld()),
    purgeRemovedBefore: (time: number) => purgeRemovedBefore(store, time),

    beginResults: async (id: string) => void writers.set(id, await createResultWriter(store, id)),
    addResult: async (id: string, ...result: Parameters<ResultWriter['add']>) => writers.get(id)?.add(...result),
    finishResults: async (id: string, ...head: Parameters<ResultWriter['finish']>) => writers.get(id)?.finish(...head),

    async figure({ documentId, id }: FigureRef) {
      const stored = await storage.get('figures', documentId, id);
      if (!stored || stored.deleted) return null;
      return { stored, assets: stored.assetsId ? await storage.get('assets', documentId, stored.assetsId) : undefined };
    },
    assets: (ref: FigureRef) => store.assets(ref),
    /** Where each figure stands, without what it holds. */
    async outline(documentId: string) {
      return (await store.figures(documentId)).map(({ id, figure: { number, page, box, caption, mentions } }) => ({
        ...{ documentId, id, number, page, box, caption, mentions },
      }));
    },
    async problems(documentId: string) {
      const problems = (await storage.get('documents', documentId))?.head?.problems ?? [];
      return problems.some(({ orphan }) => orphan) ? unsolved(problems, await store.figures(documentId)) : problems;
    },
    figureCounts: async () => tally(await catalogue.entries(), ({ documentId }) => documentId),
    /** While a large library is still being read, the answer is `partial` and worth asking for again. */
    async search({ documentId, like, ...filters }: Search): Promise<Results & { partial: boolean }> {
      const { entries, partial } = await catalogue.entriesWithin(PATIENCE_MS, documentId);
      if (!like) return { ...search(entries, filters), partial };
      const row = await storage.get('figures', like.documentId, like.id);
      const [target, comparable] = [
        row?.features[like.panel],
        entries.filter((it) => it.classifier === row?.classifier),
      ];
      return { hits: target ? similarPanels(comparable, target, filters) : [], unfinished: false, partial };
    },

    correct: (ref: FigureRef, correction: Correction) => correctFigure(store, ref, correction),
    drawFigure: (documentId: string, page: number, box: Box) => drawFigure(store, documentId, page, box),
    undo: (step: Step) => undoStep(store, step),
    staleFigures: async (documentId?: string): Promise<FigureRef[]> =>
      (await catalogue.entries(documentId))
        .filter(({ stale }) => stale)
        .map(({ documentId, id }) => ({ documentId, id })),
    storeRecomputed: (basis: StoredFigure, result: Recomputed) => storeRecomputed(store, basis, result),

    renewFeatures: async (classify: Classify, onProgress: (done: number, total: number) => void) =>
      renewFeatures(store, await catalogue.entries(), classify, onProgress),
    mappedPanels: async () => mappedPanels(await catalogue.entries()),
    sketches: async () => sketchesOf(await catalogue.entries()),

    census: async () => censusOf(await catalogue.entries(), (await storage.get('models', LESSON_ID))?.labels ?? []),
    async lessonStanding() {
      const fitted = await storage.get('models', LESSON_ID);
      return fitted ? (fitted.classifier === CLASSIFIER ? 'current' : 'outdated') : 'none';
    },
    /** Fits a lesson, or reads one from a taught file, and says what it would change. Nothing is stored. */
    async proposeLesson(classify: Classify, file?: Blob) {
      const entries = await catalogue.entries();
      proposed = await (file ? importLesson(store, entries, file, classify) : fitLesson(store, entries, [], classify));
      return previewOf(proposed, entries);
    },
    /** The panels that are `kept` get their present classes as the user's own. */
    adoptProposal: (kept: Labelled[]) => sweeps.make(kept, proposed),
    forgetLesson: () => sweeps.make([], null),
    lessonFile: () => storedLesson(storage).then((lesson) => lesson && lessonFile(lesson)),
    setClasses: (panels: Labelled[]) => sweeps.make(panels),
    undoSweep: (id: string) => sweeps.undo(id),

    export: (format: FormatKey, excerpt: Excerpt, cutOut: ExportTools['cutOut']) =>
      toBlob(FORMATS[format].write(gather(store, excerpt), { cutOut })),
    save: () => toBlob(writeLibraryFile(store)),
    restore: (file: Blob) => restoreLibraryFile(store, file),
  };
}
