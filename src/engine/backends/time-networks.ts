import { USUAL_INPUTS, type Networks } from '../../core/network.ts';

/** Milliseconds for the largest usual input of each main model. */
export type Timings = Record<string, number>;

export async function timeNetworks(networks: Networks): Promise<Timings> {
  const timings: Timings = {};
  for (const [name, shapes] of Object.entries(USUAL_INPUTS)) {
    const shape = shapes.at(-1)!;
    const input = { shape, data: new Float32Array(shape.reduce((size, side) => size * side)) };
    // The first run compiles.
    await networks(name)(input);
    const start = performance.now();
    await networks(name)(input);
    timings[name] = performance.now() - start;
  }
  return timings;
}
