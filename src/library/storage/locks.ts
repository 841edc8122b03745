/** Locks across tabs. Where a site may keep no data it gets none, but then no tab shares its library either. */

const granted = (async () => navigator.locks.query())().then(
  () => true,
  () => false,
);
const ownQueues = new Map<string, Promise<unknown>>();

/** Waits until no one else holds the lock. */
export async function withLock(name: string, task: () => Promise<void>): Promise<void> {
  if (await granted) return navigator.locks.request(name, task);
  const turn = Promise.resolve(ownQueues.get(name)).then(task, task);
  ownQueues.set(name, turn);
  return turn;
}

/** Gives false, without running the task, when another tab holds the lock. */
export async function withLockIfFree(name: string, task: () => Promise<void>): Promise<boolean> {
  if (!(await granted)) return task().then(() => true);
  return navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? task().then(() => true) : false));
}
