import { area, intersection, type Box } from '../../core/geometry.ts';
import { plainPanel } from '../../record/blanks.ts';
import { withFields } from '../../record/corrections.ts';
import { newPanelId } from '../../record/ids.ts';
import type { Identified, Panel } from '../../record/schema.ts';
import { listSetBy, withCorrectedContents } from './corrected-contents.ts';
import { covers, saidOf, withCorrected, type Said } from './parts.ts';
import type { Computed, FigureState } from './state.ts';

/** Never empty: a figure that has no panels is one. */
export function correctedPanels(state: FigureState, computed: Computed, frame: Box): Identified<Panel>[] {
  const whole = (taken: string[]) => ({ id: newPanelId(state.id, new Set(taken)), ...plainPanel(frame) });
  const found = computed.panels ?? [whole([])];
  const ofPanels = state.corrections.filter((it) => !listSetBy(it));
  const said = handedDown(saidOf<Panel>(ofPanels, 'panels'), found);
  const panels = withCorrected(found, said, ({ id, seen, set }, twin) => {
    const panel = withFields(twin ?? { id, ...plainPanel(seen.box!), ...seen }, set);
    const box = intersection(panel.box, frame);
    return twin && !set.box ? panel : area(box) > 0 ? { ...panel, box } : null;
  });
  const filled = (panels.length ? panels : [whole([...said, ...found].map(({ id }) => id))]).map((panel) => {
    const fields = { ...computed.byPanel?.[panel.id] };
    delete fields.features;
    return { ...panel, ...fields, ...said.find(({ id }) => id === panel.id)?.set, box: panel.box };
  });
  return withCorrectedContents(filled, state.corrections, frame);
}

/** A class says nothing of a panel's extent. If the panel has since been split, its parts have that class. */
function handedDown(said: Said<Panel>[], found: Identified<Panel>[]): Said<Panel>[] {
  const heirs = new Map(said.map((it) => [it.id, it]));
  for (const parent of said) {
    const isOnlyClassed = !parent.isRemoved && Object.keys(parent.set).join() === 'modality';
    if (!isOnlyClassed || found.some(({ id }) => id === parent.id)) continue;
    for (const { id } of found.filter((panel) => covers(parent.seen, panel))) {
      const own = heirs.get(id) ?? { ...parent, id };
      if (own.isRemoved) continue;
      heirs.set(id, { ...own, set: { ...parent.set, ...own.set } });
      heirs.delete(parent.id);
    }
  }
  return [...heirs.values()];
}
