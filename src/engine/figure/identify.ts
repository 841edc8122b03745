/** Gives ids to the panels and lines that a stage has just found. */
import { letteredPanelId, newLineId, newPanelId } from '../../record/ids.ts';
import type { Identified, Panel, TextLine } from '../../record/schema.ts';
import { inheritedIds, saidOf, type Placed } from './parts.ts';
import { placementOf, type FigureState } from './state.ts';

function inherit<Part extends Placed>(
  fresh: Part[],
  earlier: Identified<Part>[],
  state: FigureState,
  list: 'panels' | 'text',
) {
  const said = saidOf<Part>(state.corrections, list);
  const ids = inheritedIds(fresh, { said, earlier, frame: placementOf(state).box });
  const inUse = new Set([...said.map(({ id }) => id), ...ids.filter((id) => id !== undefined)]);
  return { ids, inUse, everUsed: inUse.union(new Set(earlier.map(({ id }) => id))) };
}

/** A letter names the same panel as before, wherever it now stands. A number that has fallen free is not given again. */
export function identifyPanels(fresh: Panel[], earlier: Identified<Panel>[], state: FigureState): Identified<Panel>[] {
  const { ids, inUse, everUsed } = inherit(fresh, earlier, state, 'panels');
  return fresh.map((panel, index) => {
    const lettered = letteredPanelId(state.id, panel.label);
    const id = ids[index] ?? (lettered && !inUse.has(lettered) ? lettered : newPanelId(state.id, everUsed));
    inUse.add(id);
    everUsed.add(id);
    return { id, ...panel };
  });
}

export function identifyLines(
  fresh: TextLine[],
  earlier: Identified<TextLine>[],
  state: FigureState,
): Identified<TextLine>[] {
  const { ids, everUsed } = inherit(fresh, earlier, state, 'text');
  return fresh.map((line, index) => ({ id: ids[index] ?? newLineId(everUsed), ...line }));
}
