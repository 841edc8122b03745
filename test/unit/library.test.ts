/** Node has no IndexedDB, so these also show the library at work when storage is unavailable. */
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import { describe, expect, it } from 'vitest';
import { recordSchema, type Figure, type Problem } from '../../src/record/schema.ts';
import { DEFAULT_SETTINGS } from '../../src/stages/settings.ts';
import type { Excerpt } from '../../src/library/excerpts.ts';
import { createLibrary, type Library } from '../../src/library/library.ts';
import { analysed, caption, figure, LEFT, record } from '../fixtures/records.ts';

const emptyLibrary = () => createLibrary({ postMessage() {}, onmessage: null });
const paper = (name = 'paper.pdf') => new File(['%PDF-1.7'], name);
const FIGURES = [figure(), figure({ number: '2', page: 3 })];

async function analyse(library: Library, id: string, figures: Figure[], problems: Problem[] = []) {
  await library.beginResults(id);
  // Figures finish in any order.
  for (const [index, it] of [...figures.entries()].reverse()) await library.addResult(id, analysed(it), index);
  const { figures: _, ...head } = record();
  await library.finishResults(id, { ...head, problems });
}

async function stocked() {
  const library = emptyLibrary();
  const { id } = await library.add(paper(), DEFAULT_SETTINGS, 1);
  await analyse(library, id, FIGURES);
  const [first, second] = (await library.search({})).hits;
  const exported = async (excerpt: Excerpt = { documentIds: [id] }) =>
    recordSchema.parse(JSON.parse(await (await library.export('json', excerpt, async () => new Blob())).text()));
  const numbers = async () => (await exported()).figures.map(({ number }) => number);
  return { library, id, first, second, exported, numbers };
}

describe('documents', () => {
  it('come back as the record that was analysed', async () => {
    const { library, exported } = await stocked();
    expect(await exported()).toEqual(record('paper.pdf', FIGURES));
    expect(await library.trouble()).toBe('unavailable');
  });

  it('are one entry for the same file twice', async () => {
    const { library, id } = await stocked();
    expect(await library.add(paper('copy.pdf'), DEFAULT_SETTINGS, 2)).toEqual({ id, knownAs: 'paper.pdf' });
    expect(await library.documents()).toHaveLength(1);
  });

  it('can be put back until they are purged', async () => {
    const { library, id, first } = await stocked();
    await library.changeEntry(id, { removedAt: 5 });
    expect((await library.search({})).hits).toEqual([]);
    await library.changeEntry(id, { removedAt: null });
    await library.purge(id);
    expect((await library.search({})).hits).toHaveLength(2);
    await library.changeEntry(id, { removedAt: 5 });
    await library.purgeRemovedBefore(6);
    expect([await library.file(id), await library.figure(first)]).toEqual([undefined, null]);
  });

  it('say in their record when the analysis did not finish', async () => {
    const { library, id, exported } = await stocked();
    await library.changeEntry(id, { status: 'cancelled' });
    expect((await exported()).problems).toMatchObject([{ message: expect.stringContaining('did not finish') }]);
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
    const step = await library.correct(first, { kind: 'set-caption', text: 'Zebrafish.' });
    expect(await found()).toBe(1);
    const redo = await library.undo(step);
    expect(await found()).toBe(0);
    await library.undo(redo);
    expect(await found()).toBe(1);
  });

  it('are not undone over a later one, nor overwritten by a slow recomputation', async () => {
    const { library, first, numbers } = await stocked();
    const step = await library.correct(first, { kind: 'delete-panel', box: LEFT });
    await library.correct(first, { kind: 'set-number', number: 'S1' });
    await expect(library.undo(step)).rejects.toThrow('changed in the meantime');
    await library.storeRecomputed(step.after!, analysed());
    expect(await numbers()).toEqual(['S1', '2']);
    expect(await library.staleFigures()).toMatchObject([{ id: first.id }]);
  });

  it.each([
    ['panels', 0],
    ['kim-rules', 0],
    ['kim-svm', 1],
    ['kim', 1],
  ] as const)('of a caption, with the type classifier %s, leave %i figures to classify again', async (name, count) => {
    const { library, id, first } = await stocked();
    await library.changeEntry(id, { settings: { ...DEFAULT_SETTINGS, typeClassifier: name } });
    await library.correct(first, { kind: 'set-label', box: LEFT, label: 'C' });
    expect(await library.staleFigures()).toEqual([]);
    await library.correct(first, { kind: 'set-caption', text: 'Zebrafish.' });
    expect(await library.staleFigures()).toHaveLength(count);
  });

  it('give a caption without artwork to the figure that is drawn by it, or given its number', async () => {
    const { library, id, exported } = await stocked();
    const problems = [4, 5].map((page) => ({
      page,
      message: 'No artwork.',
      orphan: { number: `S${page}`, caption: { ...caption(`On page ${page}.`), page }, mentions: [] },
    }));
    await analyse(library, id, [], problems);
    await library.drawFigure(id, 4, LEFT);
    expect(await library.problems(id)).toEqual([problems[1]]);
    await library.correct(await library.drawFigure(id, 6, LEFT), { kind: 'set-number', number: 'S5' });
    const { figures } = await exported();
    expect(figures).toMatchObject(problems.map(({ orphan }) => orphan));
    expect(await library.problems(id)).toEqual([]);
  });

  it('outlast another analysis, which replaces only the rest', async () => {
    const { library, id, first, second, numbers } = await stocked();
    await library.correct(first, { kind: 'set-number', number: 'S1' });
    await library.correct(second, { kind: 'delete-figure' });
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
    await library.correct(first, { kind: 'set-number', number: 'S1' });
    const copy = emptyLibrary();
    expect(await copy.restore(await library.save())).toEqual({ documents: 1, conflicts: 0, mergedLessons: false });
    expect(await copy.documents()).toEqual(await library.documents());
    expect(await copy.figure(first)).toEqual(await library.figure(first));
    expect(await (await copy.figure(first))?.assets?.heatmap?.text()).toBe('heatmap');
    expect(await (await copy.file(id))?.text()).toBe('%PDF-1.7');
  });

  it('brings its corrections, but never over those made here', async () => {
    const [here, there] = [await stocked(), await stocked()];
    await here.library.correct(here.first, { kind: 'set-number', number: 'here' });
    for (const ref of [there.first, there.second])
      await there.library.correct(ref, { kind: 'set-number', number: 'there' });
    expect(await here.library.restore(await there.library.save())).toEqual({
      documents: 1,
      conflicts: 1,
      mergedLessons: false,
    });
    expect(await here.numbers()).toEqual(['here', 'there']);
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
    ['is from a later version', rewrite('library.json', '"version":1', '"version":2'), 'newer Figlens'],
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
    await library.add(new File(['%PDF-1.5'], 'newer and sound.pdf'), DEFAULT_SETTINGS, 2);
    const spoilt = spoil(new Uint8Array(await (await library.save()).arrayBuffer()));
    const target = emptyLibrary();
    await expect(target.restore(new Blob([spoilt.slice()]))).rejects.toThrow(message);
    expect(await target.documents()).toEqual([]);
  });
});
