/** The engine is the heavy part of the app, so it loads after the page has been painted. */
import { downloaded, messageOf } from '../../core/errors.ts';
import type { Backend } from '../../stages/settings.ts';
import type { Engine } from '../../engine/types.ts';
import { askedBackend } from '../../engine/backends/choose-backend.ts';
import { createStore } from './store.ts';

/** Null while the models load. */
export const engineState = createStore<{ backend: Backend } | { failure: string } | null>(null);

let engine: Engine | undefined;

export async function getEngine(): Promise<Engine> {
  const { createEngine } = await downloaded(import('../../engine/engine.ts'));
  return (engine ??= createEngine(askedBackend()));
}

async function showOutcomeOf(ask: (engine: Engine) => Promise<Backend>): Promise<void> {
  try {
    engineState.set({ backend: await ask(await getEngine()) });
  } catch (error) {
    engineState.set({ failure: messageOf(error) });
  }
}

export const warmUp = (): Promise<void> => showOutcomeOf((engine) => engine.warmUp());

/** A file is on its way, so the workers may as well start. If they cannot, its analysis says so. */
export function expectFile(): void {
  getEngine()
    .then((engine) => engine.warmUp())
    .catch(() => undefined);
}

/** To be called after work, since WASM takes over when a GPU fails. */
export const showBackend = (): Promise<void> => showOutcomeOf((engine) => engine.backend());

export function retryEngine(): void {
  engineState.set(null);
  void warmUp();
}

export const engineHasFailed = (): boolean => 'failure' in (engineState.get() ?? {});
