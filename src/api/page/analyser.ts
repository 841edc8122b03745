/** The analyser of another project's page. It is built with the app, so that it finds its workers and models. */
import { createEngine } from '../../engine/engine.ts';
import { analyserOf } from '../analyser.ts';
import { backendOf } from '../request.ts';
import type { Analyser, AnalyserOptions } from '../types.ts';
import { fulfil } from './fulfil.ts';

export async function createAnalyser(options: AnalyserOptions): Promise<Analyser> {
  const engine = createEngine(backendOf(options));
  await engine.backend();
  return analyserOf({
    fulfil: (file, ...rest) => fulfil(engine, file instanceof File ? file : new File([file], 'document'), ...rest),
    backend: () => engine.backend(),
    close: () => Promise.resolve(engine.close()),
  });
}
