import { MAIN_MODELS, usualInput, type Networks } from '../../core/network.ts';

/** Milliseconds for the usual input of each main model. */
export type Timings = Record<string, number>;

export async function timeNetworks(networks: Networks): Promise<Timings> {
  const timings: Timings = {};
  for (const name of MAIN_MODELS) {
    const input = usualInput(name);
    // The first run compiles.
    await networks(name)(input);
    const start = performance.now();
    await networks(name)(input);
    timings[name] = performance.now() - start;
  }
  return timings;
}
