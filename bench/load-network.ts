/** Exported models in Node, run as a browser's processor runs them. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { loadLiteRt } from '@litertjs/core';
import type { Network } from '../src/core/network.ts';
import { networkOf, readModel, type Model } from '../src/engine/backends/litert/model.ts';

let started: Promise<unknown> | undefined;

/** LiteRT's loader expects a worker. Its script is CommonJS, in a package of modules. */
function startLiteRt(): Promise<unknown> {
  const require = createRequire(import.meta.url);
  const script = join(dirname(require.resolve('@litertjs/core')), '../wasm/litert_wasm_internal.js');
  const evaluate = compileFunction(`${readFileSync(script, 'utf8')}\nreturn ModuleFactory;`, [
    'require',
    '__dirname',
    '__filename',
  ]);
  const ModuleFactory: unknown = evaluate(require, dirname(script), script);
  Object.assign(globalThis, {
    self: globalThis,
    ModuleFactory,
    Module: { print() {}, printErr() {} },
    importScripts() {},
  });
  const { warn } = console;
  // It warns that Node has no GPU.
  console.warn = () => {};
  return loadLiteRt(script).finally(() => (console.warn = warn));
}

export async function loadModel(folder: string): Promise<Model> {
  await (started ??= startLiteRt());
  const weights = new Uint8Array(readFileSync(join(folder, 'weights.bin'))).buffer;
  return readModel(JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8')), weights);
}

export const loadNetwork = async (folder: string): Promise<Network> => networkOf(await loadModel(folder));
