/** The shipped models on this worker's own thread. Threads would need special headers, and every core has a worker. */
import { loadLiteRt, supportsFeature } from '@litertjs/core';
import { assetUrl } from '../../core/assets.ts';
import { DownloadError } from '../../core/errors.ts';
import type { Network } from '../../core/network.ts';
import { networkOf, readModel, type Model } from './litert/model.ts';
import { fetchPair, strayingOf } from './model-files.ts';

let started: Promise<unknown> | undefined;
const loaded = new Map<string, Promise<{ model: Model; network: Network }>>();

/** LiteRT's loader expects a classic worker, and would take a GPU device that it never uses. */
async function startLiteRt(): Promise<void> {
  const script = assetUrl(`litert/litert_wasm_${(await supportsFeature('relaxedSimd')) ? '' : 'compat_'}internal.js`);
  const { default: ModuleFactory } = (await import(/* @vite-ignore */ script)) as { default: unknown };
  const Module = { locateFile: (file: string) => assetUrl(`litert/${file}`), print() {}, printErr() {} };
  Object.assign(globalThis, { ModuleFactory, Module, importScripts() {} });
  Object.defineProperty(navigator, 'gpu', { value: undefined, configurable: true });
  await loadLiteRt(script);
}

export function loadModel(name: string): Promise<{ model: Model; network: Network }> {
  started ??= startLiteRt().catch((cause: unknown) => {
    started = undefined;
    throw new DownloadError('The WebAssembly backend', cause);
  });
  const loading =
    loaded.get(name) ??
    Promise.all([fetchPair(assetUrl(`models/${name}/`), 'model.json', 'weights.bin'), started]).then(([files]) => {
      const model = readModel(...files);
      return { model, network: networkOf(model) };
    });
  loaded.set(name, loading);
  loading.catch(() => loaded.delete(name));
  return loading;
}

/** `exact` leaves out the 8-bit arithmetic. */
export async function knownAnswerError(name: string, exact: boolean): Promise<number> {
  const { model, network } = await loadModel(name);
  return strayingOf(exact ? networkOf({ ...model, ranges: {} }) : network, assetUrl(`models/${name}/`));
}
