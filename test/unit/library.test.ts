/** Node has no IndexedDB, so these also show the library at work when storage is unavailable. */
import { analyse, emptyLibrary, recordOf, SETTINGS } from '../fixtures/scripted.ts';
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { figureEdit, lineEdit, panelEdit, removal } from '../../src/record/corrections.ts';
import { caption, figure, LEFT, line } from '../fixtures/records.ts';

const paper = (name = 'paper.pdf') => new File(['%PDF-1.7'], name);
const FIGURES = [figure(), figure({ number: '2', page: 3 })];
const numbered = (number: string) => figureEdit({ number });

async function stocked() {
  const library = emptyLibrary();
  const { id } = await library.add(paper(), SETTINGS, 1);
  await analyse(library, id, FIGURES);
  const [first, second] = (await library.search({})).hits;
  const exported = (excerpt = id) => recordOf(library, excerpt);
  const numbers = async () => (await exported()).figures.map(({ number }) => number);
  return { library, id, first, second, exported, numbers };
}

describe('documents', () => {
  it('come back as the record that was analysed', async () => {
    const { library, exported } = await stocked();
    expect(await exported()).toMatchObject({ figures: FIGURES, problems: [] });
    expect(await library.trouble()).toBe('unavailable');
  });

  it('are one entry for the same file twice', async () => {
    const { library, id } = await stocked();
    expect(await library.add(paper('copy.pdf'), SETTINGS, 2)).toEqual({ id, knownAs: 'paper.pdf' });
    expect(await library.documents()).toHaveLength(1);
  });

  it('of one name are told apart in the list', async () => {
    const { library } = await stocked();
    await library.add(new File(['%PDF-1.5'], 'paper.pdf'), SETTINGS, 2);
    expect((await library.documents()).map(({ name }) => name)).toEqual(['paper.pdf (2)', 'paper.pdf']);
  });

  it('leave storage at once, and can be put back until the removal is confirmed', async () => {
    const { library, id, first, exported } = await stocked();
    const before = await exported();
    const removal = await library.remove([id]);
    expect([await library.file(id), await library.figure(first)]).toEqual([undefined, null]);
    await library.undoRemoval(removal);
    expect(await exported()).toEqual(before);
    const final = await library.remove([id]);
    await library.confirmRemoval(final);
    await library.undoRemoval(final);
    expect((await library.search({})).hits).toEqual([]);
  });

  it.each<[string, (library, id, older) => Promise<unknown>]>([
    ['added again', (library) => library.add(paper(), SETTINGS, 2)],
    ['analysed again', (library, id) => library.add(paper(), SETTINGS, 2).then(() => analyse(library, id, FIGURES))],
    ['restored from an older file', (library, _, older) => library.restore(older)],
  ])('get their corrections back when a removal is undone after they were %s', async (_, meanwhile) => {
    const { library, id, first, exported } = await stocked();
    const older = await library.save();
    await library.correct(first, figureEdit({ caption: 'Mine.' }));
    const removal = await library.remove([id]);
    await meanwhile(library, id, older);
    await library.undoRemoval(removal);
    expect((await exported()).figures.map(({ caption }) => caption.text)).toEqual(['Mine.', 'Levels.']);
  });

  it('give the cause in their record when they could not be read', async () => {
    const { library, id, exported } = await stocked();
    await library.changeEntry(id, { status: 'failed', message: 'It is damaged.' });
    expect((await exported()).problems).toEqual([{ page: null, message: 'It is damaged.', failed: true }]);
  });

  it('name a panel alike in a ZIP under any filter, and leave out the uncut figure', async () => {
    const { library, id } = await stocked();
    await analyse(library, id, [
      figure({ panels: FIGURES[0].panels.map(({ id, ...it }) => ({ ...it, label: null })) }),
    ]);
    const pictures = async (node) => {
      const zip = await library.export('zip', await library.search({ node }), async (boxes) =>
        boxes.map(() => new Blob()),
      );
      return Object.keys(unzipSync(await zip.bytes())).filter((name) => name.endsWith('.png'));
    };
    expect([await pictures('GGEL'), await pictures('GFIG')]).toEqual([
      ['paper/panels/fig-1a.png'],
      ['paper/panels/fig-1b.png'],
    ]);
  });

  it('list the panels like B, whichever other panel is deleted', async () => {
    const { library, first } = await stocked();
    const like = { ...first, panel: 'fig-1b' };
    await library.correct(first, removal(panelEdit(FIGURES[0].panels[0])));
    expect((await library.search({ like })).hits[0].panels).toEqual(['fig-1b']);
    expect((await library.search({ like: { ...like, panel: 'fig-1a' } })).hits).toEqual([]);
  });

  it('say in their record when the analysis did not finish', async () => {
    const { library, id, exported } = await stocked();
    await library.changeEntry(id, { status: 'cancelled' });
    expect((await exported()).problems).toMatchObject([{ message: expect.stringContaining('did not finish') }]);
  });

  it('say so in a CSV too, also those that have no figure yet', async () => {
    const { library, id } = await stocked();
    const { id: waiting } = await library.add(new File(['%PDF-1.5'], 'later.pdf'), SETTINGS, 2);
    const csv = await library.export('csv', { documentIds: [id, waiting] }, async () => []);
    const { data } = Papa.parse(await csv.text(), { header: true, skipEmptyLines: true });
    expect(data.slice(3)).toMatchObject([
      { document: 'paper.pdf', panel_id: 'fig-2b', incomplete: '' },
      { document: 'later.pdf', panel_id: '', incomplete: expect.stringContaining('did not finish') },
    ]);
  });

  it('export only the matching panels, with their text', async () => {
    const { library, exported } = await stocked();
    const { hits } = await library.search({ words: 'actin', node: 'GGEL' });
    expect((await exported({ hits: hits.slice(0, 1) })).figures).toMatchObject([
      { panels: [{ label: 'A' }], text: [{ text: 'β-actin' }] },
    ]);
  });
});

describe('corrections', () => {
  it('are searched, undone and redone', async () => {
    const { library, first } = await stocked();
    const found = async () => (await library.search({ words: 'zebrafish' })).hits.length;
    const step = await library.correct(first, figureEdit({ caption: 'Zebrafish.' }));
    expect(await found()).toBe(1);
    const redo = await library.undo(step);
    expect(await found()).toBe(0);
    await library.undo(redo);
    expect(await found()).toBe(1);
  });

  it('are undone one by one, leaving later ones as they are', async () => {
    const { library, first, exported } = await stocked();
    const step = await library.correct(first, removal(panelEdit(FIGURES[0].panels[0])));
    await library.correct(first, numbered('S1'));
    await library.undo(step);
    expect((await exported()).figures[0]).toMatchObject({ id: 'fig-1', number: 'S1', panels: { length: 2 } });
  });

  it('give a caption without artwork to the figure that is drawn by it, or given its number', async () => {
    const { library, id, exported } = await stocked();
    const problems = [4, 5].map((page) => ({
      page,
      message: 'No artwork.',
      orphan: { number: `S${page}`, caption: { ...caption(`On page ${page}.`), page }, mentions: [] },
    }));
    await analyse(library, id, [], { problems });
    await library.drawFigure(id, 4, LEFT);
    expect(await library.problems(id)).toEqual([problems[1]]);
    await library.correct(await library.drawFigure(id, 6, LEFT), numbered('S5'));
    const { figures } = await exported();
    expect(figures).toMatchObject(problems.map(({ orphan }) => orphan));
    expect(await library.problems(id)).toEqual([]);

    for (const { orphan } of problems) orphan.caption.text = '10 µM.';
    await analyse(library, id, [], { problems });
    expect((await exported()).figures.map(({ caption }) => caption.text)).toEqual(['10 µM.', '10 µM.']);
  });

  it('outlast another analysis, which replaces only the rest', async () => {
    const { library, id, first, second, numbers } = await stocked();
    await library.correct(first, numbered('S1'));
    await library.correct(second, { of: 'figure', removes: true });
    await library.drawFigure(id, 2, [10, 10, 90, 90]);
    await analyse(library, id, [...FIGURES, figure({ number: '3', page: 4 })]);
    expect(await numbers()).toEqual([null, 'S1', '3']);
    await analyse(library, id, []);
    expect(await numbers()).toEqual([null, 'S1']);
  });
});

describe('the library file', () => {
  it('restores everything', async () => {
    const { library, id, first } = await stocked();
    await library.correct(first, numbered('S1'));
    const copy = emptyLibrary();
    expect(await copy.restore(await library.save())).toEqual({
      documents: 1,
      known: 0,
      conflicts: 0,
      mergedLessons: false,
    });
    expect(await copy.documents()).toEqual(await library.documents());
    expect(await copy.figure(first)).toEqual(await library.figure(first));
    expect(await (await copy.figure(first))?.assets?.heatmap?.text()).toBe('heatmap');
    expect(await (await copy.file(id))?.text()).toBe('%PDF-1.7');
  });

  it('brings its corrections, but never over those made here', async () => {
    const [here, there] = [await stocked(), await stocked()];
    await here.library.correct(here.first, numbered('here'));
    for (const ref of [there.first, there.second]) await there.library.correct(ref, numbered('there'));
    expect(await here.library.restore(await there.library.save())).toEqual({
      documents: 1,
      known: 1,
      conflicts: 1,
      mergedLessons: false,
    });
    expect(await here.numbers()).toEqual(['here', 'there']);
  });

  it('brings a later correction over one that both libraries have', async () => {
    const [here, there] = [await stocked(), emptyLibrary()];
    await here.library.correct(here.first, numbered('early'));
    await there.restore(await here.library.save());
    await there.correct(here.first, numbered('late'));
    await here.library.correct(here.first, figureEdit({ caption: 'Mine.' }));
    await here.library.restore(await there.save());
    expect((await here.exported()).figures[0]).toMatchObject({ number: 'late', caption: { text: 'Mine.' } });
  });

  it.each([false, true])('from an older analysis brings its corrections alone (corrected here: %s)', async (isBoth) => {
    const [here, there] = [await stocked(), emptyLibrary()];
    const older = figure({ caption: caption('10 mM.'), text: [line('Fold chanqe', 210)] });
    await there.add(paper(), SETTINGS, 1);
    await analyse(there, here.id, [older]);
    await there.correct(here.first, lineEdit(older.text[0], { text: 'Fold rise' }));
    if (isBoth) await here.library.correct(here.first, numbered('S1'));
    await here.library.restore(await there.save());
    expect((await here.exported()).figures[0]).toMatchObject({
      caption: { text: 'Levels.' },
      text: [{ text: 'β-actin' }, { text: 'Fold rise' }],
    });
  });

  const rezip = (change: (members: Unzipped, find: (end: string) => string) => unknown) => (file: Uint8Array) => {
    const members = unzipSync(file);
    change(members, (end) => Object.keys(members).findLast((name) => name.endsWith(end))!);
    return zipSync(members, { level: 0 });
  };
  const rewrite = (end: string, from: string, to: string) =>
    rezip((members, find) => (members[find(end)] = strToU8(strFromU8(members[find(end)]).replace(from, to))));

  it.each<[string, (file: Uint8Array) => Uint8Array, string]>([
    ['is empty', () => new Uint8Array(), 'not a Figlens library'],
    ['is cut short', (file) => file.slice(0, -200), 'not a Figlens library'],
    ['is another ZIP', () => zipSync({ 'a.txt': strToU8('a') }), 'not a Figlens library'],
    ['is from a later version', rewrite('library.json', '"version":2', '"version":3'), 'newer Figlens'],
    ['lacks a crop', rezip((members, find) => delete members[find('crop.png')]), 'damaged'],
    ['holds an invalid record', rewrite('document.json', '"GGEL"', '"NONE"'), 'damaged'],
    ['holds another source', rewrite('source', '1.7', '1.4'), 'damaged'],
    [
      'has a changed byte',
      (file) => Buffer.from(Buffer.from(file).toString('latin1').replace('Levels', 'Bevels'), 'latin1'),
      'damaged',
    ],
  ])('is refused, and changes nothing, when it %s', async (_, spoil, message) => {
    const { library } = await stocked();
    await library.add(new File(['%PDF-1.5'], 'newer and sound.pdf'), SETTINGS, 2);
    const spoilt = spoil(new Uint8Array(await (await library.save()).arrayBuffer()));
    const target = emptyLibrary();
    await expect(target.restore(new Blob([spoilt.slice()]))).rejects.toThrow(message);
    expect(await target.documents()).toEqual([]);
  });
});
