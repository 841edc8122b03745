import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import plainUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url';
import simdUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import * as tf from '@tensorflow/tfjs-core';
import { DownloadError } from '../../core/errors.ts';
import * as models from './models.ts';

export type WasmModels = typeof models;

let started: Promise<WasmModels> | undefined;

export const startWasm = (): Promise<WasmModels> => (started ??= start());

async function start(): Promise<WasmModels> {
  // A worker per core is as fast as threads, and needs no special headers.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  setWasmPaths({
    'tfjs-backend-wasm.wasm': plainUrl,
    'tfjs-backend-wasm-simd.wasm': simdUrl,
    'tfjs-backend-wasm-threaded-simd.wasm': simdUrl,
  });
  if (!(await tf.setBackend('wasm'))) throw new DownloadError('The WebAssembly backend', undefined);
  return models;
}
