import { downloaded } from '../../core/errors.ts';
import type { Networks } from '../../core/network.ts';
import { timed } from '../timed.ts';

/** The runtime is large, so a worker loads it only when it runs a network itself. */
export const modelsOnWasm = () => downloaded(import('../backends/wasm.ts'));

export const wasmNetworks: Networks = (name) => async (input) => {
  const { network } = await (await modelsOnWasm()).loadModel(name);
  return timed('networks', () => network(input));
};
