/** After an upgrade, brings the stored results up to date in the background: one document at a time, and new ones first. */
import { isPasswordError, messageOf } from '../../core/errors.ts';
import { withLock } from '../../library/storage/locks.ts';
import { engineHasFailed, engineState } from './engine-client.ts';
import { documents, library, refreshDocuments } from './library-client.ts';
import { route } from './route.ts';
import { runAnalysis } from './run-analysis.ts';
import { coalesce, createStore } from './store.ts';

/** Counted in documents. Null when there is nothing to renew. */
export const renewal = createStore<{ done: number; total: number } | null>(null);
/** Why a document could not be renewed, by its id. It keeps its results, and is tried again on the next visit. */
export const unrenewed = createStore<Partial<Record<string, string>>>({});

let running: { id: string; controller: AbortController } | undefined;

const waitingIds = (): string[] =>
  (documents.get() ?? []).filter(({ id, awaitsRenewal }) => awaitsRenewal && !unrenewed.get()[id]).map(({ id }) => id);

export function startRenewing(): void {
  const check = (): void => {
    if (running && !waitingIds().includes(running.id)) running.controller.abort();
    void renewAll();
  };
  documents.subscribe(check);
  engineState.subscribe(check);
  check();
}

/** Teaching, the map and similar panels need every panel as one classifier sees it. */
export async function featuresRenewed(): Promise<void> {
  if (await library.featuresAwaitRenewal()) await refreshDocuments().then(renewAll);
}

const renewAll = coalesce(async () => {
  for (let done = 0; ; done++) {
    const waiting = waitingIds();
    const isAnalysing = documents.get()?.some(({ status }) => status === 'waiting');
    if (!waiting.length || isAnalysing || engineHasFailed()) return renewal.set(null);
    renewal.set({ done, total: done + waiting.length });
    const id = waiting.find((id) => id === route.get().doc) ?? waiting[0];
    // Another tab may have renewed it by the time that the lock is free.
    await withLock(`figlens-analysis-${id}`, () => renew(id));
    await refreshDocuments();
  }
});

async function renew(id: string): Promise<void> {
  const entry = await library.document(id);
  if (!entry?.awaitsRenewal) return;
  const { signal } = (running = { id, controller: new AbortController() }).controller;
  try {
    await runAnalysis(entry, 'stale', { signal });
  } catch (error) {
    const cause = isPasswordError(error) ? 'It is locked.' : messageOf(error);
    if (!signal.aborted) unrenewed.set({ ...unrenewed.get(), [id]: cause });
  } finally {
    running = undefined;
  }
}
