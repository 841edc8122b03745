/** Analyses whatever is waiting in the library. Tabs share the work, and one takes over when another closes. */
import { isDownloadError, isInputError, isPasswordError, messageOf } from '../../core/errors.ts';
import { withLock, withLockIfFree } from '../../library/storage/locks.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import type { Progress } from '../../engine/progress.ts';
import type { Preview } from '../../engine/types.ts';
import { documentsAtOnce } from '../../engine/workers/worker-count.ts';
import { engineHasFailed, engineState, showBackend, warmUp } from './engine-client.ts';
import { documents, library, refreshDocuments } from './library-client.ts';
import { notify, report } from './notices.ts';
import { currentSettings } from './preferences.ts';
import { runAnalysis } from './run-analysis.ts';
import { route } from './route.ts';
import { askPassword } from './sources.ts';
import { createStore } from './store.ts';

export type Activity = Progress | 'starting' | 'elsewhere';

/** By document. One that is waiting and is not here has not had its turn yet. */
export const activities = createStore<Partial<Record<string, Activity>>>({});
/** By document, while it is analysed. */
export const previews = createStore<Partial<Record<string, Preview>>>({});
const running = new Map<string, AbortController>();

export function startAnalysing(): void {
  documents.subscribe(fillSlots);
  engineState.subscribe(fillSlots);
  fillSlots();
}

export function cancelAnalysis(ids: string[]): void {
  for (const id of ids) void library.changeEntry(id, { status: 'cancelled' }, 'waiting');
}

export function analyseAgain(ids: string[]): void {
  for (const id of ids) void library.changeEntry(id, { status: 'waiting', message: null, settings: currentSettings() });
}

export async function unlock(id: string, reason: string): Promise<void> {
  if (await askPassword(id, reason)) analyseAgain([id]);
}

function fillSlots(): void {
  const waiting = (documents.get() ?? []).filter(({ status }) => status === 'waiting').map(({ id }) => id);
  for (const [id, controller] of running) if (!waiting.includes(id)) controller.abort();
  if (engineHasFailed()) return;
  for (const id of [...waiting.filter((id) => id === route.get().doc), ...waiting]) {
    if (running.size < documentsAtOnce() && !activities.get()[id]) void takeTurn(id);
  }
}

function setActivity(id: string, activity: Activity | undefined): void {
  activities.set({ ...activities.get(), [id]: activity });
}

function setPreview(id: string, preview: Preview | undefined): void {
  previews.set({ ...previews.get(), [id]: preview });
}

async function takeTurn(id: string): Promise<void> {
  const lock = `figlens-analysis-${id}`;
  const controller = new AbortController();
  running.set(id, controller);
  setActivity(id, 'starting');
  const wasFree = await withLockIfFree(lock, () =>
    analyse(id, controller.signal).catch(report('The analysis stopped')),
  );
  running.delete(id);
  if (!wasFree) {
    setActivity(id, 'elsewhere');
    fillSlots();
    await withLock(lock, () => Promise.resolve());
  }
  await refreshDocuments();
  setActivity(id, undefined);
  setPreview(id, undefined);
  fillSlots();
}

async function analyse(id: string, signal: AbortSignal): Promise<void> {
  const entry = await library.document(id);
  if (entry?.status !== 'waiting') return;
  try {
    await runAnalysis(entry, 'afresh', {
      signal,
      onProgress: (progress) => signal.aborted || setActivity(id, progress),
      onPreview: (preview) => signal.aborted || setPreview(id, preview),
    });
    void showBackend();
  } catch (error) {
    if (!signal.aborted) await fail(entry, error);
  }
}

async function fail({ id, name }: StoredDocument, error: unknown): Promise<void> {
  const message = messageOf(error);
  // When the app is at fault, every file would fail alike. They all go on waiting instead.
  if (isDownloadError(error)) return engineState.set({ failure: message });
  if (!isInputError(error)) await warmUp();
  if (!isInputError(error) && engineHasFailed()) return;

  const status = isPasswordError(error) ? 'locked' : 'failed';
  await library.changeEntry(id, { status, message }, 'waiting');
  const isOpen = route.get().doc === id;
  const action = status === 'locked' ? { name: 'Enter password', run: () => void unlock(id, message) } : undefined;
  if (isOpen) action?.run();
  else notify({ title: name, detail: message, isError: true, action });
}
