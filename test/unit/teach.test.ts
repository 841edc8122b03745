import { analyse, emptyLibrary, recordOf, SETTINGS } from '../fixtures/scripted.ts';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { isClassLabel, labelOf, tidyName, type ClassLabel } from '../../src/record/class-label.ts';
import { panelEdit } from '../../src/record/corrections.ts';
import { usersModality } from '../../src/stages/classes/taught-classes.ts';
import type { ClassCode } from '../../src/record/taxonomy.ts';
import { lessonFile, readLesson } from '../../src/stages/classes/lesson-file.ts';
import { mostDoubtful, taughtClass } from '../../src/stages/classes/learning/taught-model.ts';
import { fitTaughtModel } from '../../src/stages/classes/learning/fit-taught-model.ts';
import { type Library } from '../../src/library/library.ts';
import { unit } from '../../src/stages/classes/learning/vectors.ts';
import { featureMaker } from '../fixtures/features.ts';
import { figure, LEFT, panel, record } from '../fixtures/records.ts';

// Node draws no pictures. Here every example's picture is the same, and shows the first kind of panel.
vi.mock('../../src/library/teaching/example-pictures.ts', () => ({
  examplePicture: async () => '/9j/',
  blobOfPicture: () => new Blob(),
}));

vi.stubGlobal('createImageBitmap', async () => ({ close() {} }));

const make = featureMaker();
const SURVIVAL = 'GFIG/Kaplan–Meier plot';
const examples = (label: ClassLabel, kind: number, count: number) =>
  make(kind, count).map((features) => ({ label, features }));
const others = (verdict: ClassCode, kind: number, count: number) =>
  make(kind, count).map((features) => ({ verdict, features }));
const share = (model, kind: number, label: ClassLabel, verdict: ClassCode = 'GFIG') =>
  make(kind, 50).filter((features) => taughtClass(model, features, verdict)?.label === label).length / 50;

describe('fitting', () => {
  const mixed = [...others('GFIG', 1, 60), ...others('GGEL', 2, 30), ...others('DMFL', 3, 30)];

  it.each([
    ['a library that holds more of it', 10, [...mixed, ...others('GFIG', 0, 30)]],
    ['a library that holds no more of it', 10, mixed],
    ['a library that holds nothing else', 10, others('GFIG', 0, 30)],
    ['a library that is mostly of it', 10, [...others('GFIG', 0, 40), ...others('GFIG', 1, 10)]],
    ['a library of three panels', 10, others('GGEL', 2, 3)],
    ['no library', 10, []],
    ['three examples', 3, [...mixed, ...others('GFIG', 0, 30)]],
  ])('finds a class, and no other kind of panel, with %s', (_, count, library) => {
    const model = fitTaughtModel(examples(SURVIVAL, 0, count), library);
    expect(share(model, 0, SURVIVAL)).toBeGreaterThan(0.8);
    // The last kind is in no library.
    for (const kind of [1, 2, 7]) expect(share(model, kind, SURVIVAL)).toBe(0);
  });

  it.each([[[]], [mixed]])('knows a lone example again, and little else', (library) => {
    const [only] = examples(SURVIVAL, 0, 1);
    const model = fitTaughtModel([only], library);
    expect(taughtClass(model, only.features, 'GFIG')?.label).toBe(SURVIVAL);
    expect(share(model, 1, SURVIVAL)).toBe(0);
  });

  it('finds a whole class from examples that huddle in one corner of it, and asks about what lies between', () => {
    const mix = (a, b, share) => unit(a.map((value, i) => (1 - share) * value + share * b[i]));
    const [corner] = make(0, 1);
    const huddle = make(0, 12).map((it) => ({ label: SURVIVAL, features: mix(it, corner, 0.5) }));
    const model = fitTaughtModel(huddle, [...mixed, ...others('GFIG', 0, 30)]);
    expect([share(model, 0, SURVIVAL) > 0.85, share(model, 1, SURVIVAL)]).toEqual([true, 0]);
    const between = { verdict: 'GFIG', features: mix(make(0, 1)[0], make(1, 1)[0], 0.5) };
    expect(mostDoubtful(model, [...mixed, between], 1)).toMatchObject([{ panel: between, label: SURVIVAL }]);
  });

  it('learns named and corrected classes together', () => {
    const taught = [...examples(SURVIVAL, 0, 8), ...examples('DMLI', 4, 8), ...examples('GFIG', 1, 2)];
    const model = fitTaughtModel(taught, [
      ...mixed,
      ...others('GFIG', 0, 20),
      ...others('DMFL', 4, 20),
      ...others('DMLI', 5, 20),
    ]);
    expect(share(model, 0, SURVIVAL)).toBeGreaterThan(0.9);
    expect(share(model, 4, 'DMLI', 'DMFL')).toBeGreaterThan(0.9);
    expect([share(model, 3, 'DMLI', 'DMFL'), share(model, 1, SURVIVAL), share(model, 2, 'GFIG', 'GGEL')]).toEqual([
      0, 0, 0,
    ]);
  });
});

it('keeps a name on one line, and takes no other text for a class', () => {
  expect(tidyName(' a/b \n\t<i>\u202E\0c ')).toBe('a/b <i>c');
  expect(['GFIG', 'GFIG/a/b'].every(isClassLabel)).toBe(true);
  expect(['', 'G', 'toString', 'GFIG/', 'GFIG/ a', `GFIG/${'a'.repeat(61)}`].filter(isClassLabel)).toEqual([]);
});

describe('a taught file', () => {
  const model = fitTaughtModel(examples(SURVIVAL, 0, 3), []);
  const lesson = { classifier: 'abc', model, examples: [{ id: 'a', label: SURVIVAL, picture: '/9j/' }] as const };

  it('comes back as it was written', async () =>
    expect(await readLesson(lessonFile(lesson))).toEqual(JSON.parse(JSON.stringify(lesson))));

  it.each<[RegExp, (text: string) => string]>([
    [/not a file of what Figlens was taught/, () => JSON.stringify(record())],
    [/cut short/, (text) => text.slice(0, -9)],
    [/newer Figlens/, (text) => text.replace('"version":1', '"version":2')],
    [/at model.classes\[0\].label/, (text) => text.replace('GFIG/', 'NONE/')],
    [/differ in length/, (text) => text.replace('"origin":[', '"origin":[0,')],
    [/at model.nodes\[0\].svm.bias/, (text) => text.replace(/"bias":[^,]+/, '"bias":1e999')],
    [/at examples\[0\].picture/, (text) => text.replace('/9j/', '<svg>')],
  ])('is refused with the cause: %s', async (cause, spoil) => {
    await expect(readLesson(new Blob([spoil(await lessonFile(lesson).text())]))).rejects.toThrow(cause);
  });
});

describe('the library', () => {
  const classify = vi.fn(async () => make(0, 1)[0]);
  const chart = (page: number) =>
    figure({ number: `${page}`, page, type: 'graph', panels: [panel('A', LEFT, 'GFIG')] });
  const charts = (kinds: number[]) => kinds.map((kind, i) => ({ ...chart(i + 1), features: make(kind, 1)[0] }));
  const KINDS = [...Array(9).fill(0), ...Array(12).fill(1)];
  const setClass = (library, ref, label) =>
    library.correct(ref, panelEdit({ id: ref.panel, box: LEFT, label: 'A' }, { modality: usersModality(label) }));

  /** A one-panel chart of each kind. */
  async function addPaper(library: Library, name: string, kinds: number[]) {
    const { id } = await library.add(new File([`%PDF-1.7 ${name}`], name), SETTINGS, 1);
    await analyse(library, id, charts(kinds));
    const panels = (await library.search({ documentId: id })).hits.map((hit) => ({
      ...hit,
      panel: `${hit.id}a`,
      box: LEFT,
    }));
    return { id, panels };
  }
  const exported = async (library: Library, id: string, format = 'json') =>
    (await library.export(format, { documentIds: [id] }, async () => [])).text();
  const labels = async (library: Library, id: string) =>
    (await recordOf(library, id)).figures.map(({ panels }) => labelOf(panels[0].modality!));

  /** Nine panels of one kind, of which the user has labelled six, and twelve of another. */
  async function labelled(label: ClassLabel = SURVIVAL) {
    const library = emptyLibrary();
    const { id, panels } = await addPaper(library, 'a.pdf', KINDS);
    await library.setClasses(panels.slice(0, 6).map((it) => ({ ...it, label })));
    return { library, id, panels };
  }
  async function taught(label?: ClassLabel) {
    const made = await labelled(label);
    await made.library.proposeLesson(classify);
    return { ...made, change: await made.library.adoptProposal([]) };
  }

  it('finishes relabelling when the tab closed just after the lesson was stored', async () => {
    const { library, id } = await labelled();
    await library.proposeLesson(classify);
    library.watch(() => expect.unreachable('Closed'));
    await expect(library.adoptProposal([])).rejects.toThrow('Closed');
    library.watch(() => undefined);
    expect((await labels(library, id))[8]).toBe('GFIG');
    await library.resumeRelabelling();
    expect((await labels(library, id))[8]).toBe(SURVIVAL);
  });

  it('changes nothing for a preview, then what was previewed, and takes it all back', async () => {
    const { library, id, panels } = await labelled();
    const before = await recordOf(library, id);
    await library.proposeLesson(classify);
    const changes = await library.proposal();
    expect(changes.map(({ id }) => id).sort()).toEqual(
      panels
        .slice(6, 9)
        .map(({ id }) => id)
        .sort(),
    );
    expect(await recordOf(library, id)).toEqual(before);

    const change = await library.adoptProposal([{ ...panels[8], label: 'GFIG' }]);
    const after = await recordOf(library, id);
    expect((await labels(library, id)).slice(5, 10)).toEqual([SURVIVAL, SURVIVAL, SURVIVAL, 'GFIG', 'GFIG']);
    expect(after.figures[6].panels[0].modality).toMatchObject({
      code: 'GFIG',
      name: 'Graph or chart',
      untaught: { code: 'GFIG' },
    });

    const undone = await library.undoBulkChange(change.id);
    expect([await recordOf(library, id), await library.lessonStanding()]).toEqual([before, 'none']);
    await library.undoBulkChange(undone.id);
    expect(await recordOf(library, id)).toEqual(after);
  });

  it("never overwrites a user's label, not even one given after the preview", async () => {
    const { library, id, panels } = await labelled();
    await library.proposeLesson(classify);
    await setClass(library, panels[6], 'GTAB');
    expect(await library.proposal()).toHaveLength(2);
    const change = await library.adoptProposal([{ ...panels[6], label: 'GFIG' }]);
    expect(change).toMatchObject({ labelled: 0, relabelled: 2 });
    await setClass(library, panels[7], 'GGEL');
    await library.undoBulkChange(change.id);
    expect((await labels(library, id)).slice(5, 9)).toEqual([SURVIVAL, 'GTAB', 'GGEL', 'GFIG']);
  });

  it('applies the lesson to new papers, with their types, until it is forgotten', async () => {
    const { library } = await taught('GGEL');
    const plain = emptyLibrary();
    const untaught = (await recordOf(plain, (await addPaper(plain, 'b.pdf', [0, 1])).id)).figures;
    const { id } = await addPaper(library, 'b.pdf', [0, 1]);
    expect((await recordOf(library, id)).figures.map(({ type }) => type)).toEqual(['gel', 'graph']);
    await library.forgetLesson();
    expect((await recordOf(library, id)).figures).toEqual(untaught);
  });

  it('renames a class in its labels and its lesson, and counts the labels that it has not learned', async () => {
    const { library, id, panels } = await taught();
    await library.replaceClass(SURVIVAL, 'GFIG/Survival');
    expect(new Set((await labels(library, id)).slice(0, 9))).toEqual(new Set(['GFIG/Survival']));
    expect(await library.unlearnedLabels()).toBe(0);
    await setClass(library, panels[20], 'GTAB');
    expect(await library.unlearnedLabels()).toBe(1);
  });

  it('filters, searches and exports by a named class', async () => {
    const { library, id } = await taught('GFIG/=Kaplan–Meier');
    const found = async (search) => (await library.search(search)).hits.length;
    const searches = [
      { node: 'GFIG/=Kaplan–Meier' },
      { node: 'GFIG/=Kaplan' },
      { node: 'GFIG' },
      { words: 'kaplan meier' },
      { words: 'kaplan', field: 'text' },
    ];
    expect(await Promise.all(searches.map(found))).toEqual([9, 0, 21, 9, 0]);
    expect((await exported(library, id, 'csv')).split('\r\n')[7]).toMatch(
      /,GFIG,Graph or chart,.*"'=Kaplan–Meier",true,/,
    );
    expect(JSON.parse(await exported(library, id, 'coco')).annotations[0].attributes.subclass).toBe('=Kaplan–Meier');
  });

  it('carries the lesson in a library file, and keeps the examples of a removed paper', async () => {
    const { library, id } = await taught();
    const other = emptyLibrary();
    await other.restore(await library.save());
    expect(await recordOf(other, id)).toEqual(await recordOf(library, id));
    await other.remove([id]);
    await other.proposeLesson(classify);
    await other.adoptProposal([]);
    expect(await labels(other, (await addPaper(other, 'b.pdf', [0, 1])).id)).toEqual([SURVIVAL, 'GFIG']);
  });

  /** As an earlier release would have saved it. */
  async function fromAnotherClassifier(library: Library) {
    const members = unzipSync(new Uint8Array(await (await library.save()).arrayBuffer()));
    for (const name of Object.keys(members).filter((name) => name.endsWith('.json')))
      members[name] = strToU8(strFromU8(members[name]).replace(/"classifier":"\w+"/g, '"classifier":"earlier"'));
    const restored = emptyLibrary();
    await restored.restore(new Blob([zipSync(members, { level: 0 })]));
    return restored;
  }

  it("keeps what another classifier's lesson gave, but does not mix its features with new ones", async () => {
    const made = await taught();
    const [library, { id }] = [await fromAnotherClassifier(made.library), made];
    expect(await library.lessonStanding()).toBe('outdated');
    const added = await addPaper(library, 'b.pdf', [0]);
    expect(await labels(library, added.id)).toEqual(['GFIG']);
    expect((await library.search({ like: added.panels[0] })).hits).toHaveLength(1);

    expect(await library.featuresAwaitRenewal()).toBe(true);
    await analyse(library, id, charts(KINDS));
    expect(await recordOf(library, id)).toEqual(await recordOf(made.library, id));
    await library.proposeLesson(classify);
    expect(await library.proposal()).toMatchObject([{ documentId: added.id, to: SURVIVAL }]);
  });
});
