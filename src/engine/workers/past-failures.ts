import { isDownloadError, isPasswordError, messageOf } from '../../core/errors.ts';
import type { Orders } from '../runner.ts';
import { retryOnce } from './worker-bridge.ts';

/** No other page, figure or stage would fare any better. */
export const isFinal = (error: unknown, signal?: AbortSignal): boolean =>
  Boolean(signal?.aborted) || isDownloadError(error) || isPasswordError(error);

/** A stage that throws, hangs or kills its worker twice is marked as failed, and the work goes on without it. */
export async function pastFailures<Result>(
  attempt: (failed: Orders['failed'], onStage: (name: string) => void) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const failed: Orders['failed'] = {};
  for (;;) {
    let running: string | undefined;
    try {
      return await retryOnce(() => {
        running = undefined;
        return attempt(failed, (name) => (running = name));
      });
    } catch (error) {
      if (isFinal(error, signal) || !running || running in failed) throw error;
      failed[running] = messageOf(error) || 'It gave no reason.';
    }
  }
}
