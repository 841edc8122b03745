import { proxy } from 'comlink';
import { isInputError, messageOf } from '../../core/errors.ts';
import type { Problem } from '../../record/schema.ts';
import type { Settings } from '../../stages/settings.ts';
import type { Layout } from '../run-document.ts';
import type { Orders } from '../runner.ts';
import type { AnalysisHooks } from '../types.ts';
import type { KeyedSource, PageService } from './page-service.ts';
import { isFinal } from './past-failures.ts';
import { retryOnce, type WorkerBridge } from './worker-bridge.ts';

/** Each may cost twice the limit on time, so a file with more is given up. */
const MAX_LOST_PAGES = 3;
/** It is the first to open each page. Without it there is nothing worth a record. */
const FIRST_STAGE = 'layout';

/** Runs the document stages. A page, or a later stage, on which the worker hangs or dies twice costs only itself. */
export async function findLayout(
  pages: WorkerBridge<PageService>,
  source: KeyedSource,
  settings: Settings,
  { signal, onProgress }: AnalysisHooks,
): Promise<Layout> {
  const lost: Problem[] = [];
  const failed: Orders['failed'] = {};
  let at: { running?: string; page?: number } = {};
  const attempt = () =>
    pages.run((service, stillAlive) => {
      at = {};
      const report = (running: string, done: number, total: number): void => {
        stillAlive();
        at = { running, page: done < total ? done + 1 : undefined };
        onProgress?.({ stage: 'pages', done, total, running });
      };
      return service.findLayout(source, proxy(report), lost, { settings, failed });
    }, signal);

  for (;;) {
    try {
      return await retryOnce(attempt);
    } catch (error) {
      const { running, page } = at;
      if (isFinal(error, signal) || !running) throw error;
      if (running !== FIRST_STAGE && !(running in failed)) failed[running] = messageOf(error);
      else if (isInputError(error) || !page || lost.length === MAX_LOST_PAGES) throw error;
      else lost.push({ page, message: `This page could not be read: ${messageOf(error)}`, failed: true });
    }
  }
}
