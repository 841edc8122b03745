/** The service worker: keeps one whole version of the app, and serves it without the network. */
import { relaxedSimd } from 'wasm-feature-detect';

declare const self: ServiceWorkerGlobalScope;
declare const __BUILD_INFO__: { build: string };

/** Other apps, and other copies of this one, may share the origin. */
const FAMILY = `figlens ${self.registration.scope} `;
const CACHE = FAMILY + __BUILD_INFO__.build;

async function keepCopy(): Promise<void> {
  // What the page has already downloaded is only checked for being current.
  const fresh = (path: string) => new Request(path, { cache: 'no-cache' });
  const paths = (await (await fetch(fresh('offline.json'))).json()) as string[];
  // Of tesseract.js's and LiteRT's large builds, a browser uses one each.
  const own = (await relaxedSimd()) ? /core-relaxedsimd-|wasm_internal/ : /core-simd-|wasm_compat_/;
  const needed = paths.filter((path) => !/tesseract-core-|litert_wasm_/.test(path) || own.test(path));
  await (await caches.open(CACHE)).addAll(needed.map(fresh));
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, '/');
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  // An optional model or script joins the copy once it has been used. Full storage must not fail the request.
  if (response.ok && ['models/', 'assets/'].some((folder) => url.startsWith(self.registration.scope + folder))) {
    await (await caches.open(CACHE)).put(url, response.clone()).catch(() => undefined);
  }
  return response;
}

self.addEventListener('install', (event) => event.waitUntil(keepCopy()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => event.respondWith(answer(event.request)));
