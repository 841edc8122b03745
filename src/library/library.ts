/** Everything that the page asks of the library. It runs in a worker, so that no size of library holds up the page. */
import { tally } from '../core/collections.ts';
import type { Box } from '../core/geometry.ts';
import type { Layout } from '../engine/run-document.ts';
import type { FigureJob } from '../engine/types.ts';
import type { FormatKey } from '../export/format-keys.ts';
import { FORMATS } from '../export/formats.ts';
import type { ExportTools } from '../export/types.ts';
import { correctedHead } from '../record/corrected-head.ts';
import { figureEdit, type Edit } from '../record/corrections.ts';
import type { Figure, Head } from '../record/schema.ts';
import type { Settings } from '../stages/settings.ts';
import { BulkChanges, type Labelled } from './corrections/bulk-changes.ts';
import { correctFigure, correctHead, drawFigure, undoStep, type Step } from './corrections/steps.ts';
import { createDuplicates } from './duplicates/service.ts';
import { gather, problemsOf, type Excerpt } from './excerpts.ts';
import { mappedPanels, sketchesOf } from './map/mapped-panels.ts';
import { awaitsRenewal } from './renewal.ts';
import { Papers, type PaperSearch } from './search/papers.ts';
import { Catalogue } from './search/catalogue.ts';
import { search, similarPanels, type Filters, type Results } from './search/search.ts';
import { addDocument, changeEntry, createRemovals, type EntryChange } from './storage/documents.ts';
import { restoreLibraryFile, writeLibraryFile } from './storage/library-file.ts';
import { createResultWriter, jobOf, writesOf, type ResultWriter } from './storage/results.ts';
import { LESSON_ID, type FigureRef, type StoredDocument } from './storage/rows.ts';
import { SharedStore, type Change } from './storage/shared-store.ts';
import { censusOf } from './teaching/class-counts.ts';
import { CLASSIFIER, type Classify } from './teaching/features.ts';
import { lessonFile, type Lesson } from '../stages/classes/lesson-file.ts';
import { fitLesson, importLesson, previewOf, questionsOf, unlearnedLabels } from './teaching/propose-lesson.ts';
import { withClassReplaced } from './teaching/replace-class.ts';
import { partsOf, type ClassLabel } from '../record/class-label.ts';
import { resumeRelabelling, storedLesson } from './teaching/stored-lesson.ts';

const PATIENCE_MS = 300;

export interface Search extends Omit<Filters, 'field'>, PaperSearch {
  field?: Filters['field'] | 'paper';
  /** Ranks panels by their likeness to this one, instead of looking for words. */
  like?: FigureRef & { panel: string };
}

/** As the page sees it: its head is corrected. */
export interface ListedDocument extends StoredDocument {
  awaitsRenewal: boolean;
}

function listed(entry: StoredDocument): ListedDocument {
  const head = entry.head && correctedHead(entry.head, entry.corrections ?? []);
  return { ...entry, head, awaitsRenewal: awaitsRenewal(entry) };
}

/** Of two files with one name, the later is listed as "name (2)". Its record keeps the file's own name. */
function toldApart(newestFirst: ListedDocument[]): ListedDocument[] {
  const left = tally(newestFirst, ({ name }) => name);
  return newestFirst.map((entry) => {
    const place = left.get(entry.name)!;
    left.set(entry.name, place - 1);
    return place > 1 ? { ...entry, name: `${entry.name} (${place})` } : entry;
  });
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
    papers.notice(change);
    duplicates.notice(change);
    tellPage?.(change);
  };
  otherTabs.onmessage = ({ data }: MessageEvent<Change>) => notice(data);
  const store = new SharedStore((change) => {
    otherTabs.postMessage(change);
    notice(change);
  });
  const { storage } = store;
  const catalogue = new Catalogue(store);
  const papers = new Papers(store);
  const duplicates = createDuplicates(store);
  const writers = new Map<string, ResultWriter>();
  const bulk = new BulkChanges(store);
  let proposed: Lesson | undefined;

  return {
    /** The listener hears of every change, whichever tab made it. */
    watch: (listener: (change: Change) => void) => void (tellPage = listener),
    trouble: () => storage.trouble(),
    saveWhatIsHeld: () => store.saveWhatIsHeld(),

    documents: async () => toldApart((await store.documents()).map(listed)),
    document: (id: string) => storage.get('documents', id).then((entry) => entry && listed(entry)),
    file: async (id: string) => (await storage.get('files', id))?.content,
    add: (file: File, settings: Settings, addedAt: number) => addDocument(store, file, settings, addedAt),
    changeEntry: (id: string, change: EntryChange, onlyIf?: StoredDocument['status']) =>
      changeEntry(store, id, change, onlyIf),
    ...createRemovals(store),

    recall(id: string, layout: Layout, afresh: boolean) {
      writers.set(id, createResultWriter(store, id, afresh));
      return writers.get(id)!.recall(layout);
    },
    addResult: async (id: string, analysed: FigureJob) => writers.get(id)?.add(analysed),
    finishResults: async (id: string, head: Head) => writers.get(id)?.finish(head),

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
      const [entry, rows] = await Promise.all([storage.get('documents', documentId), store.figures(documentId)]);
      const settled = rows.filter(({ stale }) => !stale);
      return entry?.head ? problemsOf(entry, entry.head.problems, rows, settled) : [];
    },
    figureCounts: async () => tally(await catalogue.entries(), ({ documentId }) => documentId),
    /** While a large library is still being read, the answer is `partial` and worth asking for again. */
    async search({ documentId, like, facets, field, words, ...rest }: Search): Promise<Results & { partial: boolean }> {
      const filters = field === 'paper' ? rest : { ...rest, field, words };
      const { entries: all, partial } = await catalogue.entriesWithin(PATIENCE_MS, documentId);
      const entries = await papers.narrow(all, { facets, words: field === 'paper' ? words : undefined });
      if (!like) return { ...search(entries, filters), partial };
      const source = (await catalogue.entries(like.documentId)).find(({ id }) => id === like.id);
      const target = source?.panels.find(({ panel }) => panel === like.panel)?.features;
      const comparable = entries.filter(({ classifier }) => classifier === source?.classifier);
      return { hits: target ? similarPanels(comparable, target, filters) : [], unfinished: false, partial };
    },

    searchPapers: (search: PaperSearch) => papers.search(search),

    correct: (ref: FigureRef, ...edits: Edit[]) => correctFigure(store, ref, () => edits),
    correctHead: (documentId: string, ...edits: Edit[]) => correctHead(store, documentId, edits),
    turn: (ref: FigureRef) =>
      correctFigure(store, ref, ({ rotation }) => [
        figureEdit({ rotation: ((rotation + 90) % 360) as Figure['rotation'] }),
      ]),
    drawFigure: (documentId: string, page: number, box: Box) => drawFigure(store, documentId, page, box),
    undo: (step: Step) => undoStep(store, step),
    /** Those of a document that is being analysed or renewed are left to that. */
    async staleFigures(documentId?: string): Promise<FigureRef[]> {
      const busy = (await store.documents()).filter((entry) => entry.status === 'waiting' || awaitsRenewal(entry));
      const busyIds = new Set(busy.map(({ id }) => id));
      const stale = (await catalogue.entries(documentId)).filter((it) => it.stale && !busyIds.has(it.documentId));
      return stale.map(({ documentId, id }) => ({ documentId, id }));
    },
    /** Undefined when the figure is up to date. */
    async jobFor({ documentId, id }: FigureRef) {
      const row = await storage.get('figures', documentId, id);
      return row?.stale ? jobOf(store, row) : undefined;
    },
    storeRecomputed: ({ documentId, id }: FigureRef, analysed: FigureJob) =>
      store.update(documentId, async () => {
        const row = await storage.get('figures', documentId, id);
        return row ? writesOf(row, analysed) : [];
      }),

    /** Whether renewal will give some panels the features of another classifier. */
    featuresAwaitRenewal: async () =>
      (await store.documents()).some((it) => awaitsRenewal(it) && it.head?.generator.models.classifier !== CLASSIFIER),
    mappedPanels: async () => mappedPanels(await catalogue.entries()),
    sketches: async () => sketchesOf(await catalogue.entries()),

    census: async () => censusOf(await catalogue.entries(), (await storage.get('models', LESSON_ID))?.labels ?? []),
    async lessonStanding() {
      const fitted = await storage.get('models', LESSON_ID);
      return fitted ? (fitted.classifier === CLASSIFIER ? 'current' : 'outdated') : 'none';
    },
    /** Fits a lesson, or reads one from a taught file, to be looked at. Nothing is stored. */
    async proposeLesson(classify: Classify, file?: Blob) {
      const entries = await catalogue.entries();
      proposed = await (file ? importLesson(store, entries, file, classify) : fitLesson(store, entries, [], classify));
    },
    /** What the proposed lesson would change, as the library now stands. */
    proposal: async () => (proposed ? previewOf(proposed, await catalogue.entries()) : []),
    questions: async () => (proposed ? questionsOf(proposed, await catalogue.entries()) : []),
    adoptProposal: (kept: Labelled[]) => bulk.adopt(proposed ?? null, kept),
    forgetLesson: () => bulk.adopt(null),
    resumeRelabelling: () => resumeRelabelling(store),
    lessonFile: () => storedLesson(storage).then((lesson) => lesson && lessonFile(lesson)),
    /** Renames a class that a user has named. Without `to`, its panels keep only the class above it. */
    async replaceClass(from: ClassLabel, to: ClassLabel | null) {
      const [lesson, panels] = [await storedLesson(storage), mappedPanels(await catalogue.entries())];
      const own = panels.filter(({ label, source }) => label === from && source === 'user');
      const relabelled = own.map((panel) => ({ ...panel, label: to ?? partsOf(from).code }));
      return bulk.replace(relabelled, lesson && withClassReplaced(lesson, from, to));
    },
    unlearnedLabels: async () => unlearnedLabels(store, await catalogue.entries()),
    setClasses: (panels: Labelled[]) => bulk.label(panels),
    undoBulkChange: (id: string) => bulk.undo(id),

    ...duplicates.calls,

    export: (format: FormatKey, excerpt: Excerpt, cutOut: ExportTools['cutOut']) =>
      toBlob(FORMATS[format].write(gather(store, excerpt), { cutOut })),
    save: () => toBlob(writeLibraryFile(store)),
    restore: (file: Blob) => restoreLibraryFile(store, file),
  };
}
