/** Comparing the pictures of several files, for `figlens duplicates` and for programs. */
import type { Compared } from '../export/duplicates/compare-packs.ts';
import { STAGE_NAMES } from '../stages/list.ts';
import type { AnalyseOptions } from './types.ts';

/** No comparison reads what these stages write. */
const NEEDLESS = ['type', 'tables', 'charts'];

export const forComparing = (options: AnalyseOptions = {}): AnalyseOptions => ({
  ...options,
  skip: options.skip ?? STAGE_NAMES.filter((name) => NEEDLESS.includes(name)),
});

/** A path is named as it was given. Namesakes are numbered. */
export async function compareInputs<Input>(
  inputs: readonly Input[],
  fingerprint: (input: Input) => Promise<Blob>,
  signal: AbortSignal,
): Promise<Compared> {
  const { comparePacks } = await import('../export/duplicates/compare-packs.ts');
  const taken = new Set<string>();
  const papers = inputs.map((input) => {
    const given = input instanceof File ? input.name : input instanceof Blob ? 'document' : String(input);
    let name = given;
    for (let n = 2; taken.has(name); n++) name = `${given} (${n})`;
    taken.add(name);
    return { name, pack: fingerprint(input) };
  });
  return comparePacks(papers, signal);
}
