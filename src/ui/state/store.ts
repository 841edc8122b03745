import { useSyncExternalStore } from 'react';

/** A value that outlives components, and that they can watch. */
export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<T>(value: T): Store<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      if (Object.is(next, value)) return;
      value = next;
      listeners.forEach((listener) => listener());
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export const useStore = <T>(store: Store<T>): T => useSyncExternalStore(store.subscribe, store.get);

/** Renders again only when the picked part changes. */
export const useStorePart = <T, Part>(store: Store<T>, pick: (value: T) => Part): Part =>
  useSyncExternalStore(store.subscribe, () => pick(store.get()));

/** Calls never overlap: those made during a run share the next one. */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let latest = Promise.resolve();
  let queued = false;
  const run = () => {
    queued = false;
    return task();
  };
  return () => {
    if (!queued) latest = latest.then(run, run);
    queued = true;
    return latest;
  };
}
