import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { zipStream } from '../../src/core/zip.ts';
import { splitName } from '../../src/record/authors.ts';
import { creditOf } from '../../src/export/citing/credit.ts';
import type { FormatKey } from '../../src/export/format-keys.ts';
import { FORMATS } from '../../src/export/formats.ts';
import { assets, caption, figure, LEFT, record } from '../fixtures/records.ts';

const FACTS = {
  ...{ doi: '10.5555/a_b(1)', title: 'p53 & Ca²⁺ in 50% of {cells}', journal: 'Made-up Biology', year: 2021 },
  ...{ authors: ['Ada B. Müller', 'Jan van der Berg', 'Cells and Genes Consortium'], licence: 'CC BY 4.0' },
};
const mention = (text: string, ...panels: string[]) => ({ page: 1, box: LEFT, text, panels });
const cited = figure({ mentions: [mention('It rose.', 'A'), mention('Both fell.', 'A', 'B'), mention('See it.')] });
cited.panels[0] = {
  ...cited.panels[0],
  tiles: [{ box: LEFT, rowLabel: 'SEPT2', columnLabel: '10 min', scaleBar: null }],
};
const paper = record('test set.pdf', [cited]);
Object.assign(paper.source, FACTS);
/** Cutting out tiles takes a browser. */
const untiled = record(paper.source.name);

async function bytes(format: FormatKey, records = [paper], isNarrowed = () => false) {
  const documents = records.map((record) => ({ record, isNarrowed, assets: async () => assets() }));
  const written = FORMATS[format].write(documents, {
    cutOut: async (boxes) => boxes.map((box) => new Blob([String(box)])),
  });
  return Buffer.from(await new Response(written).arrayBuffer());
}
const unzipped = async (...args: Parameters<typeof bytes>) =>
  Object.fromEntries(Object.entries(unzipSync(await bytes(...args))).map(([name, data]) => [name, strFromU8(data)]));

it("says in a panel's row where it is from, what is said of it, and where its picture is", async () => {
  const { data } = Papa.parse(String(await bytes('csv', [paper, paper])), { header: true, skipEmptyLines: true });
  const { doi, title, licence } = FACTS;
  expect(data[0]).toMatchObject({
    doi,
    title,
    licence,
    year: '2021',
    figure_id: cited.id,
    panel_id: cited.panels[0].id,
  });
  expect(data[0]).toMatchObject({ mentions: 'It rose. | Both fell. |', tile_labels: 'SEPT2 / 10 min |' });
  expect(data[1]).toMatchObject({ mentions: 'Both fell. |', tile_labels: '' });
  const [zip, records] = [
    await unzipped('zip', [untiled, untiled]),
    JSON.parse(String(await bytes('json', [paper, paper]))),
  ];
  expect(data.map((row) => zip[row.picture])).toEqual([...cited.panels, ...cited.panels].map(({ box }) => String(box)));
  expect(records[1].figures[0].panels[1].picture).toBe(data[3].picture);
  expect(zip[records[1].figures[0].picture]).toBe('crop');
});

it.each([
  ['cut out of its figure', { label: 'B' }, true, 'Both fell. |'],
  ['merged from two', { label: 'B,C' }, true, 'Both fell. | Third. |'],
  ['alone in its figure', { label: null }, false, 'It rose. | Both fell. | See it. | Third. |'],
])('gives a panel that is %s its own mentions', async (_, fields, isNarrowed, mentions) => {
  const only = {
    ...cited,
    panels: [{ ...cited.panels[1], ...fields }],
    mentions: [...cited.mentions, mention('Third.', 'c')],
  };
  const csv = await bytes('csv', [record('a.pdf', [only])], () => isNarrowed);
  expect(Papa.parse(String(csv), { header: true, delimiter: ',' }).data[0].mentions).toBe(mentions);
});

it('writes a ZIP however many others have been left unread', async () => {
  async function* large() {
    yield { name: 'a', input: new Blob([new Uint8Array(2e6)]) };
  }
  for (let i = 0; i < 2 * navigator.hardwareConcurrency; i++) {
    const reader = zipStream(large()).getReader();
    for (let seen = 0; seen < 1e5;) seen += (await reader.read()).value.length;
  }
  expect(Object.keys(await unzipped('markdown'))).toContain('figures.md');
}, 4000);

it('gives a data set one type in each column, and no name that would make a split', async () => {
  const files = await unzipped('dataset', [
    paper,
    { ...record('bare.png'), source: { ...record().source, sha256: 'cd' } },
  ]);
  const rows = files['metadata.jsonl']
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map((row) => files[row.file_name])).toEqual(
    [...cited.panels, ...cited.panels].map(({ box }) => String(box)),
  );
  expect(rows[0]).toMatchObject({
    class: 'GGEL',
    licence: 'CC BY 4.0',
    text: 'β-actin',
    mentions: 'It rose.\nBoth fell.',
  });
  expect(Object.values(rows[3]).map((value) => typeof value)).toEqual(
    Object.values(rows[0]).map((value) => typeof value),
  );
  expect(Object.keys(files).join()).not.toContain('test');
});

describe('Markdown', () => {
  it('shows the chosen panels with their credits', async () => {
    const files = await unzipped(
      'markdown',
      [{ ...paper, figures: [{ ...cited, panels: [cited.panels[1]] }] }],
      () => true,
    );
    const path = decodeURIComponent(/!\[Figure 1B\]\((\S+)\)/.exec(files['figures.md'])![1]);
    expect(files[path]).toBe(String(cited.panels[1].box));
    expect(files['figures.md']).toContain('> Figure 1B from Müller et al. (2021).');
  });

  it('keeps text from a file as text', async () => {
    const files = await unzipped('markdown', [
      record('a.pdf', [figure({ caption: caption('1. ![a](b)\n# <img> *p* {onclick=x} @key') })]),
    ]);
    expect(files['figures.md']).toContain(String.raw`1\. !\[a\](b) \# \<img\> \*p\* \{onclick=x\} \@key`);
  });
});

describe('a citation', () => {
  it('holds only what is known', () => {
    expect(creditOf(paper.source, cited, cited.panels[1])).toBe(
      `Figure 1B from Müller et al. (2021). ${FACTS.title}. Made-up Biology. CC BY 4.0. https://doi.org/${FACTS.doi}`,
    );
    expect(creditOf({ name: 'a.pdf' }, cited)).toBe('Figure 1 from a.pdf.');
  });

  it.each([
    ['Martin Luther King Jr.', { family: 'King', given: 'Martin Luther', suffix: 'Jr.' }],
    ['Camila Aparecida da Silva', { family: 'da Silva', given: 'Camila Aparecida' }],
    ['Lovelace AB', { family: 'Lovelace', given: 'AB' }],
    ['Lin ZHU', { family: 'ZHU', given: 'Lin' }],
    ['Sukarno', { literal: 'Sukarno' }],
  ])('splits %s', (printed, name) => expect(splitName(printed)).toEqual(name));

  it('is written as BibTeX, each under a key of its own', async () => {
    const [first, second] = String(await bytes('bibtex', [paper, paper])).split('\n\n');
    expect(first).toBe(String.raw`@article{Muller2021,
  author = {Müller, Ada B. and van der Berg, Jan and {Cells and Genes Consortium}},
  title = {{p53 \& Ca²⁺ in 50\% of {\textbraceleft}cells{\textbraceright}}},
  journal = {Made-up Biology},
  year = {2021},
  doi = {10.5555/a_b(1)},
  copyright = {CC BY 4.0},
}`);
    expect(second).toContain('{Muller2021-2,');
  });

  it('is written as CSL-JSON', async () => {
    const [known, bare] = JSON.parse(String(await bytes('csl', [paper, record('a.pdf')])));
    expect(known).toMatchObject({ type: 'article-journal', DOI: FACTS.doi, issued: { 'date-parts': [[2021]] } });
    expect(known.author[1]).toEqual({ family: 'van der Berg', given: 'Jan' });
    expect(bare).toEqual({ id: 'a', type: 'document', title: 'a.pdf' });
  });
});
