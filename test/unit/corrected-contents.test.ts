/** Corrections of tiles, charts, table cells and facts, through all that can happen around them. */
import { analyse, emptyLibrary, followThrough, recordOf, SETTINGS } from '../fixtures/scripted.ts';
import { describe, expect, it, vi } from 'vitest';
import { shareInside, type Box } from '../../src/core/geometry.ts';
import { blankChart } from '../../src/record/charts/edits.ts';
import { withValues } from '../../src/record/charts/values.ts';
import { tableEdit } from '../../src/record/corrected-head.ts';
import { figureEdit, panelEdit, removal } from '../../src/record/corrections.ts';
import { tilesOf } from '../../src/record/tiles-of.ts';
import { mergeEdits, splitEdits } from '../../src/ui/figure/panel-edits.ts';
import { tileEdit, tileRemoval } from '../../src/ui/tiles/tile-edits.ts';
import { figure, LEFT, panel } from '../fixtures/records.ts';

vi.mock('../../src/stages/tiles/run-figure.ts', () => ({
  run: async ({ crop: { printed }, panels }) => {
    const tilesIn = (panel) => printed.tiles.filter(({ box }) => shareInside(box, panel.box) > 0.5);
    return { byPanel: Object.fromEntries(panels.map((it) => [it.id, { tiles: tilesIn(it) }])) };
  },
}));

const tile = (rowLabel: string, x: number) => ({
  ...{ box: [x, 230, x + 30, 260] as Box, rowLabel, columnLabel: null, scaleBar: null },
});
const PRINTED = { ...figure(), tiles: [tile('one', 110), tile('two', 160), tile('three', 210), tile('four', 260)] };

async function open(printed = PRINTED, tables?: object[]) {
  const library = emptyLibrary();
  const settings = { ...SETTINGS, skip: SETTINGS.skip.filter((name) => name !== 'tiles') };
  const { id } = await library.add(new File(['%PDF-1.7'], 'a.pdf'), settings, 1);
  await analyse(library, id, [printed], { tables });
  const ref = { documentId: id, id: 'fig-1' };
  const now = async () => (await library.figure(ref)).stored.figure;
  async function change(plan) {
    await library.correct(ref, ...plan(await now()));
    await followThrough(library, ref, printed);
  }
  const changeTile = (index: number, edit) => change((it) => edit(tilesOf(it)[index])(it));
  const name = (index: number, rowLabel: string) => changeTile(index, (it) => tileEdit(it, { rowLabel }));
  const labels = async () => (await now()).panels.map(({ tiles }) => tiles.map(({ rowLabel }) => rowLabel).sort());
  return { library, id, now, change, changeTile, name, labels };
}

const splitAt = (x: number) => (it) =>
  splitEdits(
    it.panels,
    [240, 260].map((y) => [x, y]),
  );
const cropTo = (right: number) => () => [figureEdit({ box: [100, 200, right, 300] })];

describe('corrected tiles', () => {
  it('go to the half that holds them when their panel is split, and a deleted one stays away', async () => {
    const { change, changeTile, name, labels } = await open();
    await name(1, 'mine');
    await changeTile(3, tileRemoval);
    await change(splitAt(150));
    await change(splitAt(250));
    expect(await labels()).toEqual([['one'], ['three'], ['mine'], []]);
  });

  it.each([0, 1])('are kept, beside the others, when panel %i takes in its neighbour', async (index) => {
    const { change, name, labels } = await open();
    await name(0, 'mine');
    await change(({ panels }) => mergeEdits(panels[index], panels[1 - index]));
    expect(await labels()).toEqual([['four', 'mine', 'three', 'two']]);
  });

  it('are hidden outside the crop, and come back with it', async () => {
    const { change, name, labels } = await open();
    await name(3, 'mine');
    await change(cropTo(250));
    await name(2, 'also mine');
    expect((await labels())[1]).toEqual(['also mine']);
    await change(cropTo(300));
    expect((await labels())[1]).toEqual(['also mine', 'mine']);
  });

  it('go with their panel when it is deleted', async () => {
    const { change, name, labels } = await open();
    await name(0, 'mine');
    await change(({ panels }) => [removal(panelEdit(panels[0]))]);
    expect(await labels()).toEqual([['four', 'three']]);
  });

  it('do not keep a later analysis from finding the panels', async () => {
    const uncut = { ...PRINTED, panels: [panel(null, PRINTED.box, 'GGEL')] };
    const { library, id, name, labels } = await open(uncut);
    await name(3, 'mine');
    await analyse(library, id, [
      { ...PRINTED, panels: [110, 160, 210, 260].map((x) => panel(null, tile('', x).box, 'GGEL')) },
    ]);
    expect(await labels()).toEqual([['one'], ['two'], ['three'], ['mine']]);
  });

  it('all count when they follow with no pause, from what the user still saw', async () => {
    const { change, now } = await open();
    const [first, second] = tilesOf(await now());
    await change(tileEdit(second, { rowLabel: 'row' }));
    await change(tileRemoval(first));
    await change(tileRemoval(first));
    await change(tileEdit(second, { columnLabel: 'column' }));
    expect((await now()).panels[0]).toMatchObject({
      tiles: [{ rowLabel: 'row', columnLabel: 'column' }],
      edited: ['tiles'],
    });
  });
});

it('keeps a corrected chart when its panel is merged into another', async () => {
  const { change, now } = await open();
  const charts = [withValues(blankChart(LEFT))];
  await change(({ panels }) => [panelEdit(panels[0], { charts })]);
  await change(({ panels }) => mergeEdits(panels[1], panels[0]));
  expect((await now()).panels).toMatchObject([{ id: 'fig-1b', charts, edited: ['box', 'label', 'charts'] }]);
});

describe('a corrected table', () => {
  const table = (id: string, top: number, more = {}) => ({
    ...{ id, number: null, page: 1, box: [0, top, 100, top + 50], rotation: 0, continued: [], caption: null },
    ...{ rows: [['found']], headRows: 0, spans: [], notes: [], source: 'pdf', ...more },
  });
  const FOUND = table('table-unnumbered', 100);
  async function corrected(text = 'mine') {
    const { library, id } = await open(PRINTED, [FOUND]);
    await library.correctHead(id, tableEdit(FOUND, { rows: [[text]] }));
    const after = (tables) => analyse(library, id, [PRINTED], { tables }).then(() => recordOf(library, id));
    return { library, id, after };
  }

  it('stays when a later analysis misses it', async () => {
    const { after } = await corrected();
    expect((await after([])).tables).toEqual([{ ...FOUND, rows: [['mine']], edited: ['rows'] }]);
  });

  it('is known by its place when another takes its id, and keeps the spans that suit its rows', async () => {
    const { after } = await corrected();
    const wider = { rows: [['a', '']], spans: [{ row: 0, column: 0, rows: 1, columns: 2 }], notes: ['New.'] };
    expect((await after([table('table-unnumbered', 0), table('table-unnumbered_2', 100, wider)])).tables).toMatchObject(
      [{ rows: [['found']] }, { rows: [['mine']], spans: [], notes: ['New.'] }],
    );
  });

  it('travels in a library file with the facts, and a clash with this library is counted', async () => {
    const [here, there] = [await corrected('here'), await corrected('there')];
    await there.library.correctHead(there.id, { of: 'source', set: { year: 1999 } });
    const [file, empty] = [await there.library.save(), emptyLibrary()];
    await empty.restore(file);
    expect(await recordOf(empty, there.id)).toEqual(await recordOf(there.library, there.id));
    expect(await here.library.restore(file)).toMatchObject({ conflicts: 1 });
    expect(await recordOf(here.library, here.id)).toMatchObject({
      source: { year: 1999 },
      tables: [{ rows: [['here']] }],
    });
  });
});
