/** `figlens`: Figlens in Node. It runs the app's own build in a headless browser. */
import { analyserOf } from './api/analyser.ts';
import { APP_FOLDER } from './api/node/app-folder.ts';
import { BatchPage } from './api/node/batch-page.ts';
import { launchBrowser, type BrowserOptions } from './api/node/browser.ts';
import { onDisk, type Input } from './api/node/input.ts';
import { serve } from './api/node/serve.ts';
import { backendOf } from './api/request.ts';
import type { Analyser, AnalyserOptions } from './api/types.ts';

export type * from './api/types.ts';
export { APP_FOLDER, type Input };
export interface NodeOptions extends AnalyserOptions, BrowserOptions {}

export async function createAnalyser(options: NodeOptions = {}): Promise<Analyser<Input>> {
  const backend = backendOf(options);
  const site = await serve(APP_FOLDER, 0);
  const page = new BatchPage(() => launchBrowser(backend, options), `${site.url}batch.html?backend=${backend}`);
  const analyser = analyserOf<Input>({
    async fulfil(input, ...rest) {
      await using file = await onDisk(input);
      return await page.fulfil(file, ...rest);
    },
    backend: () => page.backend(),
    close: () => page.close().finally(() => site.close()),
  });
  await analyser.backend().catch(async (error: unknown) => {
    await analyser.close();
    throw error;
  });
  return analyser;
}
