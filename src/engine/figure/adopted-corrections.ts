/** Corrections that come from another analysis of the same figure, whose panels and lines may have other ids. */
import type { Correction } from '../../record/corrections.ts';
import type { Identified } from '../../record/schema.ts';
import { inheritedIds, saidOf, type Placed } from './parts.ts';
import { computedOf, placementOf, type FigureState } from './state.ts';

/** Those of `other`, naming the parts of `own` that stand in the same places. */
export function adoptedCorrections(other: FigureState, own: FigureState): Correction[] {
  const renamers = new Map((['panels', 'text'] as const).map((list) => [list as string, renamer(other, own, list)]));
  return other.corrections.map((correction) => {
    const { of, part, spares } = correction;
    const rename = renamers.get(of);
    return rename && part ? { ...correction, part: rename(part), spares: spares?.map(rename) } : correction;
  });
}

function renamer(other: FigureState, own: FigureState, list: 'panels' | 'text'): (id: string) => string {
  const partsOf = (state: FigureState): Identified<Placed>[] => computedOf(state)[list] ?? [];
  const [parts, said] = [partsOf(own), saidOf<Placed>(other.corrections, list)];
  const theirIds = inheritedIds(parts, { said, earlier: partsOf(other), frame: placementOf(own).box });
  const ids = new Map(parts.map(({ id }, index) => [theirIds[index], id]));
  // A correction that both have shows what the part is called here.
  const named = new Map(own.corrections.map(({ id, part }) => [id, part]));
  for (const { id, of, part } of other.corrections) if (of === list && named.get(id)) ids.set(part, named.get(id)!);
  const taken = new Set([...parts.map(({ id }) => id), ...named.values()]);
  const suffix = crypto.randomUUID().slice(0, 4);
  return (id) => ids.get(id) ?? (taken.has(id) ? `${id}_${suffix}` : id);
}
