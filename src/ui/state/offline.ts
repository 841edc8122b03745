import { notify } from './notices.ts';

/**
 * Keeps a copy of the app for use offline. A new version waits until every tab of the old one has closed,
 * so it cannot take away files that work under way still needs.
 */
export async function keepOfflineCopy(): Promise<void> {
  // Private windows and blocked storage have no service workers, and the app runs without one.
  const registration = await (async () =>
    navigator.serviceWorker.register(`${import.meta.env.BASE_URL}offline.js`))().catch(() => null);
  if (!registration) return;
  const announce = () => {
    if (!registration.waiting || !registration.active) return;
    notify({ title: 'A new version is ready', detail: 'It starts once you have closed every Figlens tab.' });
  };
  const watch = () => registration.installing?.addEventListener('statechange', announce);
  registration.addEventListener('updatefound', watch);
  watch();
  announce();
}
