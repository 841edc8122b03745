/** `figlens/browser`: Figlens in another project's page. */
import type { Analyser, AnalyserOptions } from './api/types.ts';

export type * from './api/types.ts';

export interface BrowserOptions extends AnalyserOptions {
  /** Where the page's own origin serves the package's `dist/app` folder. */
  assets: string | URL;
}

export async function createAnalyser({ assets, ...options }: BrowserOptions): Promise<Analyser> {
  const folder = new URL(String(assets).replace(/\/?$/, '/'), location.href);
  if (folder.origin !== location.origin) {
    throw new TypeError(`A browser starts workers only from the page's own origin, so serve ${folder.href} there.`);
  }
  const { href } = new URL('assets/analyser.js', folder);
  const served = (await import(/* @vite-ignore */ /* webpackIgnore: true */ href).catch((cause: unknown) => {
    throw new Error(`Figlens is not served at ${folder.href}. Copy the package's dist/app folder there.`, { cause });
  })) as { createAnalyser: (options: AnalyserOptions) => Promise<Analyser> };
  return served.createAnalyser(options);
}
