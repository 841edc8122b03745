import { downloaded } from '../../core/errors.ts';
import type { Networks } from '../../core/network.ts';
import type { WasmModels } from '../backends/wasm.ts';
import { timed } from '../timed.ts';

/** TensorFlow.js is large, so a worker loads it only when it runs a network itself. */
export const modelsOnWasm = async (): Promise<WasmModels> =>
  (await downloaded(import('../backends/wasm.ts'))).startWasm();

export const wasmNetworks: Networks = (name) => async (input) => {
  const models = await modelsOnWasm();
  return timed('networks', () => models.runModel(name, input));
};
