import { proxy } from 'comlink';
import { isDownloadError, isInputError, messageOf } from '../../core/errors.ts';
import type { Problem } from '../../record/schema.ts';
import type { KeyedSource, PageService } from './page-service.ts';
import type { AnalysisHooks, Progress } from '../types.ts';
import { retryOnce, type WorkerBridge } from './worker-bridge.ts';

/** Each may cost twice the limit on time, so a file with more is given up. */
const MAX_LOST_PAGES = 3;

/** Finds a file's figures. A page on which the worker hangs or dies twice is passed over, and costs no other page. */
export async function findLayout(
  pages: WorkerBridge<PageService>,
  source: KeyedSource,
  { signal, onProgress }: AnalysisHooks,
): ReturnType<PageService['findFigures']> {
  const lost: Problem[] = [];
  let reading: number | undefined;
  const attempt = () =>
    pages.run((service, stillAlive) => {
      reading = undefined;
      const report = (progress: Progress): void => {
        stillAlive();
        reading = progress.done < progress.total ? progress.done + 1 : undefined;
        onProgress?.(progress);
      };
      return service.findFigures(source, proxy(report), lost);
    }, signal);

  for (;;) {
    try {
      return await retryOnce(attempt);
    } catch (error) {
      const isFinal = signal?.aborted || isInputError(error) || isDownloadError(error);
      if (isFinal || !reading || lost.length === MAX_LOST_PAGES) throw error;
      lost.push({ page: reading, message: `This page could not be read: ${messageOf(error)}`, failed: true });
    }
  }
}
