/** A GPU's lead is how many cores it is worth. It is measured once for a GPU, a browser and a build, and remembered. */
import { sum } from '../../core/collections.ts';
import { remember, remembered } from '../../core/remembered.ts';
import type { Timings } from '../backends/time-networks.ts';
import { BUILD_INFO } from '../build-info.ts';

const KEY = 'figlens-gpu-lead';

const totalOf = (timings: Timings): number => sum(Object.values(timings), (milliseconds) => milliseconds);

export const leadOf = (gpu: Timings, core: Timings): number => totalOf(core) / totalOf(gpu);

export async function rememberedLead(adapter: string, measure: () => Promise<number>): Promise<number> {
  const device = [adapter, navigator.userAgent, BUILD_INFO.build].join();
  const known = remembered<Record<string, number>>(KEY)[device];
  if (known !== undefined) return known;
  const lead = await measure();
  remember(KEY, { [device]: lead });
  return lead;
}
