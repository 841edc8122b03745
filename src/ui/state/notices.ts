import { messageOf } from '../../core/errors.ts';
import { createStore } from './store.ts';

const SECONDS_SHOWN = { plain: 5, withAction: 20 };

export interface Notice {
  title: string;
  detail?: string;
  /** Stays until it is dismissed. */
  isError?: boolean;
  isBusy?: boolean;
  action?: { name: string; run: () => void };
  /** Called when it goes without its action having been taken. */
  onExpire?: () => void;
}

export const notices = createStore<(Notice & { id: number })[]>([]);
let nextId = 0;

export function notify(notice: Notice): void {
  const id = nextId++;
  const repeats = ({ title, detail, isError }: Notice) => isError && title === notice.title && detail === notice.detail;
  notices.set([...notices.get().filter((other) => !repeats(other)), { ...notice, id }]);
  if (!notice.isError) setTimeout(() => close(id), 1000 * SECONDS_SHOWN[notice.action ? 'withAction' : 'plain']);
}

export function close(id: number, how: 'expire' | 'act' = 'expire'): void {
  const notice = notices.get().find((candidate) => candidate.id === id);
  notices.set(notices.get().filter((other) => other !== notice));
  if (how === 'act') notice?.action?.run();
  else notice?.onExpire?.();
}

/** For `.catch`. An action that the user called off is no failure. */
export const report =
  (title: string, action?: Notice['action']) =>
  (error: unknown): void => {
    if (error instanceof Error && error.name === 'AbortError') return;
    notify({ title, detail: messageOf(error), isError: true, action });
  };

/** Says what is going on for as long as `work` takes. */
export function whileBusy<T>(title: string, work: Promise<T>): Promise<T> {
  const id = nextId++;
  notices.set([...notices.get(), { id, title, isBusy: true }]);
  return work.finally(() => close(id));
}
