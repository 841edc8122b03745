import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { WITHOUT_EXTRAS } from '../src/api/node/browser.ts';
import { gpuFlags } from '../src/api/node/gpu-flags.ts';
import { findBrowser } from '../src/api/node/find-browser.ts';
import { serve } from '../src/api/node/serve.ts';
import type { Backend } from '../src/stages/settings.ts';

/** Lends a blank page in a new browser, and the address of the built app. */
export async function withPage<Result>(
  backend: Backend | 'auto',
  use: (page: Page, url: string) => Promise<Result>,
): Promise<Result> {
  // Without a profile on disk, IndexedDB would live in memory.
  const [site, profile] = [await serve('dist/app', 0), mkdtempSync(join(tmpdir(), 'figlens-'))];
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    args: [WITHOUT_EXTRAS, ...gpuFlags(backend)],
    // The copy for offline use is fetched in the background, and is no part of what is measured.
    serviceWorkers: 'block',
  });
  try {
    context.setDefaultTimeout(0);
    return await use(context.pages()[0], site.url);
  } finally {
    await context.close();
    site.close();
    rmSync(profile, { recursive: true });
  }
}
