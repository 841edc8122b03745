/** The script of the batch page. */
import { messageOf } from '../../core/errors.ts';
import { askedBackend } from '../../engine/backends/choose-backend.ts';
import { createEngine } from '../../engine/engine.ts';
import type { Progress } from '../../engine/progress.ts';
import type { BatchGlobal, BatchRequest, BatchResult } from '../protocol.ts';
import { fulfil } from './fulfil.ts';

const engine = createEngine(askedBackend());
const global = globalThis as unknown as BatchGlobal;
const calls = new Map<number | undefined, AbortController>();

async function analyse(file: File, request: BatchRequest): Promise<BatchResult> {
  const { call, wantsProgress } = request;
  const controller = new AbortController();
  calls.set(call, controller);
  const onProgress = wantsProgress ? (progress: Progress) => global.figlensProgress(call, progress) : undefined;
  try {
    return { outputs: (await fulfil(engine, file, request, { signal: controller.signal, onProgress })).files };
  } catch (error) {
    return { error: messageOf(error), name: (error as Error).name };
  } finally {
    calls.delete(call);
  }
}

global.figlens = {
  backend: () => engine.backend(),
  knownAnswerError: (model, exact) => engine.knownAnswerError(model, exact),
  analyse,
  cancel: (call) => calls.get(call)?.abort(),
};
