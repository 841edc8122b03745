/** The page's side of the library worker. */
import { proxy, wrap } from 'comlink';
import { startTransition, useEffect, useEffectEvent, useState } from 'react';
import { isClassLabel, partsOf, type ClassLabel } from '../../record/class-label.ts';
import type { Library, ListedDocument } from '../../library/library.ts';
import type { Change } from '../../library/storage/shared-store.ts';
import type { FigureRef } from '../../library/storage/rows.ts';
import { report } from './notices.ts';
import { figurePath } from './route.ts';
import { coalesce, createStore, useStorePart } from './store.ts';

const worker = new Worker(new URL('../../../workers/library.ts', import.meta.url), { type: 'module' });
worker.onerror = () => reportUnreadable('A part of Figlens could not be loaded. Reload the page.');
const reportUnreadable = report('The library could not be read');

export const library = wrap<Library>(worker);

/** Null until the library has been read. */
export const documents = createStore<ListedDocument[] | null>(null);
export const refreshDocuments = coalesce(async () => documents.set(await library.documents()));

export const findDocument = (id: string | undefined) => documents.get()?.find((document) => document.id === id);
export const useDocumentName = (id: string): string => useStorePart(documents, () => findDocument(id)?.name ?? '');

const latestChange = createStore<Change | null>(null);
void library.watch(
  proxy((change) => {
    if (change.entry) refreshDocuments().catch(reportUnreadable);
    latestChange.set(change);
  }),
);
refreshDocuments().catch(reportUnreadable);

/**
 * Asks the library, and asks again after each change that `concerns` it, or when `key` changes.
 * The earlier answer stands until the next one comes.
 */
export function useLibrary<T>(
  key: string,
  ask: (askAgain: () => void) => Promise<T>,
  concerns?: (change: Change) => boolean,
) {
  const [answer, setAnswer] = useState<T>();
  const askLatest = useEffectEvent(ask);
  const isConcerned = useEffectEvent((change: Change | null) => change && (concerns?.(change) ?? true));
  useEffect(() => {
    let wanted = true;
    const refresh = coalesce(async () => {
      if (!wanted) return;
      const value = await askLatest(load);
      if (wanted) startTransition(() => setAnswer(value));
    });
    const load = (): void => void refresh().catch(reportUnreadable);
    const unsubscribe = latestChange.subscribe(() => isConcerned(latestChange.get()) && load());
    load();
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, [key]);
  return answer;
}

export type LoadedFigure = NonNullable<Awaited<ReturnType<Library['figure']>>>;

/** Undefined while it loads; null when there is no such figure. */
export function useFigure({ documentId, id }: FigureRef): LoadedFigure | null | undefined {
  const ref = { documentId, id };
  return useLibrary(
    figurePath(ref),
    () => library.figure(ref),
    (change) => change.documentId === documentId && change.figureIds.includes(id),
  );
}

export const useCensus = () => useLibrary('census', () => library.census());

/** The classes that the user has named. They include `present`, even before the library has answered. */
export function useNamedClasses(present?: string | null): ClassLabel[] {
  const labels = [...(useCensus() ?? []).map(({ label }) => label), present ?? ''];
  return [...new Set(labels)].filter(isClassLabel).filter((label) => partsOf(label).subclass);
}

export function useLessonStanding() {
  return useLibrary(
    'lesson',
    () => library.lessonStanding(),
    ({ entry, figureIds }) => !entry && !figureIds.length,
  );
}

export function useOutline(id: string): Awaited<ReturnType<Library['outline']>> {
  return (
    useLibrary(
      id,
      () => library.outline(id),
      ({ documentId }) => documentId === id,
    ) ?? []
  );
}
