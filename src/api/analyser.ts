import { formatsOf, requestOf, type Request } from './request.ts';
import type { AnalyseOptions, Analyser, Exported, FormatKey } from './types.ts';

export interface Host<Input> extends Pick<Analyser, 'backend' | 'close'> {
  fulfil(
    input: Input,
    request: Request & { formats: FormatKey[] },
    hooks: Pick<AnalyseOptions, 'signal' | 'onProgress'>,
  ): Promise<Exported>;
}

/** What an analyser does alike in a page and in Node: checking options, cancelling and closing. */
export function analyserOf<Input>(host: Host<Input>): Analyser<Input> {
  const closed = new AbortController();

  async function exported(input: Input, formats: readonly FormatKey[], options: AnalyseOptions = {}) {
    const signal = AbortSignal.any([closed.signal, ...(options.signal ? [options.signal] : [])]);
    const request = { ...(await requestOf(options)), formats: formatsOf(formats) };
    signal.throwIfAborted();
    // A call that still waits for its turn must end at once too.
    const aborted = Promise.withResolvers<never>();
    const abort = (): void => aborted.reject(signal.reason);
    signal.addEventListener('abort', abort);
    try {
      return await Promise.race([
        aborted.promise,
        host.fulfil(input, request, { signal, onProgress: options.onProgress }),
      ]);
    } finally {
      signal.removeEventListener('abort', abort);
    }
  }

  async function close(): Promise<void> {
    if (closed.signal.aborted) return;
    closed.abort(new Error('The analyser is closed.'));
    await host.close();
  }

  return {
    analyse: async (input, options) => (await exported(input, [], options)).record,
    export: exported,
    backend: () => (closed.signal.aborted ? Promise.reject(closed.signal.reason as Error) : host.backend()),
    close,
    [Symbol.asyncDispose]: close,
  };
}
