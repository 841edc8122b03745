import { analyse, emptyLibrary, followThrough, recordOf, runJob, SETTINGS } from '../fixtures/scripted.ts';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { quadOf, type Box } from '../../src/core/geometry.ts';
import { cropStamp } from '../../src/engine/figure/staleness.ts';
import { figureEdit, lineEdit, panelEdit, removal, type Edit } from '../../src/record/corrections.ts';
import { usersModality } from '../../src/stages/classes/taught-classes.ts';
import { figure, LEFT, line, panel, RIGHT } from '../fixtures/records.ts';

const WIDER: Box = [100, 200, 400, 300];
const THIRD: Box = [300, 200, 400, 300];
/** The crop that was found leaves out a third panel. */
const PRINTED = figure({
  panels: [...figure().panels, panel('C', THIRD, 'GFIG')],
  text: [...figure().text, line('new', 310)],
});
const [[a, b], [actin, fold]] = [figure().panels, figure().text];
const classed = (of, label) => panelEdit(of, { modality: usersModality(label) });
const classesOf = ({ panels }) => panels.map(({ id, box, modality }) => [id, box, modality?.code]);

async function open() {
  const library = emptyLibrary();
  const { id } = await library.add(new File(['%PDF-1.7'], 'a.pdf'), SETTINGS, 1);
  await analyse(library, id, [PRINTED]);
  const ref = { documentId: id, id: 'fig-1' };
  const now = async (at = ref) => (await library.figure(at)).stored.figure;
  const settle = (at = ref) => followThrough(library, at, PRINTED);
  /** Gives the figure at once, before anything is recomputed. */
  const correct = (...edits: Edit[]) => library.correct(ref, ...edits).then(() => now());
  const followed = (...edits: Edit[]) => correct(...edits).then(() => settle().then(() => now()));
  return { library, id, ref, now, settle, correct, followed };
}

describe('at once', () => {
  it("a class changes the figure's type, and is marked", async () => {
    const figure = await (await open()).correct(classed(b, 'GGEL'));
    expect(figure).toMatchObject({ type: 'gel', panels: [{}, { edited: ['modality'], modality: { code: 'GGEL' } }] });
    expect(figure.panels[0].edited).toBeUndefined();
  });

  it('a caption is shared out among the panels', async () => {
    const caption = 'Levels. (A) Blot of lysates. (B) Their density.';
    const figure = await (await open()).correct(figureEdit({ caption }));
    expect(figure.edited).toEqual(['caption']);
    expect(figure.panels.map(({ caption }) => caption)).toEqual(['Blot of lysates.', 'Their density.']);
  });

  it.each(['A,B', 'A-B', 'a – b'])('a panel lettered %s gets the captions of both', async (label) => {
    const caption = 'Levels. (A) Blot of lysates. (B) Their density.';
    const { panels } = await (
      await open()
    ).correct(figureEdit({ caption }), removal(panelEdit(b)), panelEdit(a, { label }));
    expect(panels).toMatchObject([{ caption: 'Blot of lysates. Their density.' }]);
  });

  it('a caption that is emptied and typed anew keeps its label and box', async () => {
    const { correct } = await open();
    expect((await correct(figureEdit({ caption: '' }))).caption).toBeNull();
    expect((await correct(figureEdit({ caption: 'Anew.' }))).caption).toEqual({ ...PRINTED.caption, text: 'Anew.' });
  });

  it('a reading gives new words', async () => {
    const [first] = (await (await open()).correct(lineEdit(actin, { text: 'ab cd' }))).text;
    expect(first).toMatchObject({ text: 'ab cd', confidence: 1, edited: ['text'] });
    expect(first.words).toEqual([
      { text: 'ab', quad: quadOf([110, 210, 114, 218]) },
      { text: 'cd', quad: quadOf([116, 210, 120, 218]) },
    ]);
  });

  it('a figure keeps one panel when all are deleted, and that one can be given a class', async () => {
    const { correct } = await open();
    const { panels, box } = await correct(removal(panelEdit(a)), removal(panelEdit(b)));
    expect(panels.map((panel) => panel.box)).toEqual([box]);
    expect(classesOf(await correct(classed(panels[0], 'DMFL')))).toEqual([[panels[0].id, box, 'DMFL']]);
  });

  it('corrections that follow with no pause, from what the user still saw, all count', async () => {
    const { correct } = await open();
    await correct(lineEdit(actin, { quad: quadOf([111, 210, 121, 218]) }));
    await correct(removal(lineEdit(actin)));
    await correct(panelEdit(a, { box: [100, 200, 190, 300] }));
    const figure = await correct(panelEdit(a, { box: [100, 200, 180, 300] }));
    expect(figure).toMatchObject({ text: [{ text: 'Fold change' }], panels: [{ box: [100, 200, 180, 300] }, b] });
  });

  it('a panel that is dragged over another does not swallow it', async () => {
    const figure = await (await open()).followed(panelEdit(a, { box: [100, 200, 290, 300] }));
    expect(figure.panels.map(({ id }) => id)).toEqual(['fig-1a', 'fig-1b']);
  });
});

describe('recomputing', () => {
  it.each<[string, Edit, string[]]>([
    ['a number', figureEdit({ number: '7' }), []],
    ['a class', classed(a, 'DMFL'), []],
    ['a letter', panelEdit(a, { label: 'Z' }), ['classes']],
    ['a caption', figureEdit({ caption: 'Mine.' }), ['panels', 'classes', 'type']],
    ['a reading', lineEdit(actin, { text: 'A' }), ['panels', 'classes']],
    ['an outline', lineEdit(actin, { quad: quadOf([0, 0, 9, 9]) }), ['outlines', 'panels', 'classes']],
    ['a crop', figureEdit({ box: WIDER }), ['text', 'outlines', 'panels', 'classes', 'type']],
  ])('after %s runs only the stages that read it', async (_, edit, stages) => {
    const { correct, settle } = await open();
    await correct(edit);
    expect([await settle(), await settle()]).toEqual([stages, []]);
  });

  it('after a new crop keeps what was corrected or deleted, and takes the rest afresh', async () => {
    const figure = await (
      await open()
    ).followed(
      lineEdit(actin, { text: 'α-actin' }),
      removal(lineEdit(fold)),
      classed(a, 'DMFL'),
      removal(panelEdit(b)),
      figureEdit({ caption: 'Mine.', box: WIDER }),
    );
    expect(figure.text.map(({ text }) => text)).toEqual(['α-actin', 'new']);
    expect(classesOf(figure)).toEqual([
      ['fig-1a', LEFT, 'DMFL'],
      ['fig-1c', THIRD, 'GFIG'],
    ]);
    expect(figure).toMatchObject({ box: WIDER, caption: { text: 'Mine.' } });
  });

  it('keeps one panel with its class when the crop shrinks by more than half and widens again', async () => {
    const { followed } = await open();
    await followed(classed(b, 'DMFL'));
    for (const right of [230, 150]) await followed(figureEdit({ box: [100, 200, right, 300] }));
    expect(classesOf(await followed(figureEdit({ box: PRINTED.box })))).toEqual([
      ['fig-1a', LEFT, 'GGEL'],
      ['fig-1b', RIGHT, 'DMFL'],
    ]);
  });

  it('splits a drawn figure whose class was set before it was analysed, and gives its panels that class', async () => {
    const { library, id, now, settle } = await open();
    const drawn = await library.drawFigure(id, 3, WIDER);
    await library.correct(drawn, classed((await now(drawn)).panels[0], 'DMFL'));
    await settle(drawn);
    expect(classesOf(await now(drawn))).toEqual([
      ['fig-page3a', LEFT, 'DMFL'],
      ['fig-page3b', RIGHT, 'DMFL'],
      ['fig-page3c', THIRD, 'DMFL'],
    ]);
  });

  it('classifies a moved panel again, which keeps its id', async () => {
    const { panels } = await (await open()).followed(panelEdit(a, { box: [100, 200, 130, 300], label: 'X' }));
    expect(panels[0]).toMatchObject({ id: 'fig-1a', edited: ['box', 'label'], modality: { code: 'GTAB' } });
  });

  it('reads a moved line again, unless the user has typed it', async () => {
    const [here, there] = [quadOf([120, 250, 160, 260]), quadOf([220, 250, 260, 260])];
    const edits = [lineEdit(fold, { text: 'Typed' }), lineEdit(actin, { quad: here }), lineEdit(fold, { quad: there })];
    expect((await (await open()).followed(...edits)).text).toMatchObject([
      { text: 'again', quad: here },
      { text: 'Typed', quad: there },
    ]);
  });

  it('does not overwrite a correction that was made while it ran', async () => {
    const { library, ref, correct, now } = await open();
    await correct(figureEdit({ box: WIDER }));
    const slow = await runJob(await library.jobFor(ref), PRINTED);
    await correct(figureEdit({ caption: 'Later.' }));
    await library.storeRecomputed(ref, slow);
    expect(await now()).toMatchObject({ caption: { text: 'Later.' }, panels: { length: 3 } });
    expect(await library.staleFigures()).toEqual([ref]);
  });

  it('gives a corrected figure the text of another reader, and never claims that reader before', async () => {
    const { library, id, correct } = await open();
    await correct(classed(a, 'DMFL'));
    await library.changeEntry(id, { settings: { ...SETTINGS, reader: 'tesseract' } });
    expect((await recordOf(library, id)).generator.settings.reader).toBe('auto');
    await analyse(library, id, [PRINTED]);
    expect(await recordOf(library, id)).toMatchObject({
      generator: { settings: { reader: 'tesseract' }, backend: 'wasm' },
      figures: [{ text: [{ text: 'β-actin!' }, {}], panels: [{ modality: { code: 'DMFL' } }, {}] }],
    });
  });

  it('costs a failed stage and its readers their results, and no other', async () => {
    const state = { id: 'fig-1', found: PRINTED, results: {}, corrections: [] };
    const { ran, state: after } = await runJob({ state }, PRINTED, { failed: { panels: 'No memory.' } });
    expect(ran).toEqual(['text', 'outlines', 'type']);
    expect((await runJob({ state: after }, PRINTED)).ran).toEqual([]);
  });
});

it('gives distinct ids after any corrections, and the first figure again when they are undone in any order', async () => {
  const edge = fc.integer({ min: 120, max: 400 });
  const edit = fc.oneof(
    edge.map((right) => figureEdit({ box: [100, 200, right, 300] })),
    fc.tuple(fc.constantFrom(a, b), edge).map(([it, right]) => panelEdit(it, { box: [100, 200, right, 300] })),
    fc.constantFrom(classed(a, 'DMFL'), classed(b, 'DRCT'), removal(panelEdit(a)), removal(lineEdit(fold))),
    edge.map((right) => ({ of: 'panels', adds: true, set: { box: [100, 200, right, 250] } })),
  );
  const check = async (edits: [Edit, number][]) => {
    const { library, ref, now, settle } = await open();
    const [first, steps] = [await now(), []];
    for (const [edit, turn] of edits) {
      steps.push({ turn, step: await library.correct(ref, edit) });
      await settle();
      const { panels } = await now();
      expect(new Set(panels.map(({ id }) => id)).size).toBe(panels.length);
    }
    for (const { step } of steps.sort((x, y) => x.turn - y.turn)) await library.undo(step);
    await settle();
    const withoutLineIds = (it) => ({ ...it, text: it.text.map(({ id, ...rest }) => rest) });
    expect(withoutLineIds(await now())).toEqual(withoutLineIds(first));
  };
  await fc.assert(fc.property(fc.array(fc.tuple(edit, fc.nat()), { maxLength: 5 }), check), { numRuns: 40 });
});

it('stamps a crop as stored libraries have it', () => {
  const found = { page: 3, box: [10, 20, 300, 400.5], rotation: 0 };
  expect(cropStamp({ found, corrections: [] })).toBe('6KqRK07KWYhSssdN');
});
