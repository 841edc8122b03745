import { compareInputs, forComparing } from './duplicates.ts';
import { formatsOf, requestOf, type Request } from './request.ts';
import type { AnalyseOptions, Analyser, Exported, OutputKey } from './types.ts';

export interface Host<Input> extends Pick<Analyser, 'backend' | 'close'> {
  fulfil(
    input: Input,
    request: Request & { formats: OutputKey[] },
    hooks: Pick<AnalyseOptions, 'signal' | 'onProgress'>,
  ): Promise<Exported>;
}

/** What an analyser does alike in a page and in Node: checking options, cancelling and closing. */
export function analyserOf<Input>(host: Host<Input>): Analyser<Input> {
  const closed = new AbortController();

  const signalOf = ({ signal }: AnalyseOptions) => AbortSignal.any([closed.signal, ...(signal ? [signal] : [])]);

  async function exported(input: Input, formats: OutputKey[], options: AnalyseOptions = {}) {
    const signal = signalOf(options);
    const request = { ...(await requestOf(options)), formats };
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

  const fingerprint = async (input: Input, options?: AnalyseOptions): Promise<Blob> =>
    (await exported(input, ['fingerprints'], forComparing(options))).files.fingerprints;

  async function close(): Promise<void> {
    if (closed.signal.aborted) return;
    closed.abort(new Error('The analyser is closed.'));
    await host.close();
  }

  return {
    analyse: async (input, options) => (await exported(input, [], options)).record,
    export: async (input, formats, options) => exported(input, formatsOf(formats), options),
    fingerprint,
    async duplicates(inputs, options = {}) {
      // A wrong option is the caller's fault, and not each file's.
      await requestOf(options);
      return compareInputs(inputs, (input) => fingerprint(input, options), signalOf(options));
    },
    backend: () => (closed.signal.aborted ? Promise.reject(closed.signal.reason as Error) : host.backend()),
    close,
    [Symbol.asyncDispose]: close,
  };
}
