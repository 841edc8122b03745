import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Figure } from '../../src/record/schema.ts';
import { hitQuads, parseQuery, rangesIn } from '../../src/library/search/query.ts';
import { entryOf, search, similarPanels, type Filters } from '../../src/library/search/search.ts';
import { caption, figure, LEFT, line, panel } from '../fixtures/records.ts';

const entries = (figures: Figure[]) =>
  figures.map((it, i) => entryOf({ documentId: 'ab', id: String(i), order: i, results: {}, figure: it }));
const hits = (figures: Figure[], filters: Filters) => search(entries(figures), filters).hits;
const ids = (figures: Figure[], filters: Filters) => hits(figures, filters).map(({ id }) => Number(id));
const showing = (...texts: string[]) => figure({ text: texts.map((text) => line(text)) });
const finds = (words: string, ...texts: string[]) => hits([showing(...texts)], { words }).length === 1;

describe('spelling', () => {
  it.each([
    [['beta actin', 'b-actin', 'β-actin', 'Beta-Actin', 'ß-actin', 'βactin', 'β actin']],
    [['IL-6', 'il6', 'IL 6', 'IL–6']],
    [['NF-κB', 'NF-kappaB', 'NFkB', 'nf-kb']],
    [['TNFα', 'TNF-alpha', 'tnf alpha', 'TNFalpha']],
    [['10 µm', '10 μm', '10um', '10 𝜇m']],
    [['Ca²⁺', 'ca2+', 'Ca^2+']],
    [['10⁶', '10^6', '10^{6}']],
    [['2 × 10⁻³', '2 × 10^-3', '2 × 10^(−3)']],
    [['min⁻¹', 'min^-1', 'min-1']],
    [['proteína', 'PROTEINA']],
  ])('%j find each other', (spellings) => {
    for (const words of spellings)
      for (const text of spellings) expect(finds(words, text), `${words} in ${text}`).toBe(true);
  });

  it.each([
    ['GAPDH', 'GAPOH'],
    ['GAPDH', 'GADH'],
    ['GAPDH', 'CAPDH'],
    ['GAPDH', 'GAPDπ'],
    ['IL-6', '1L-6'],
    ['IL-10', 'lL-1O'],
    ['tubulin', 'tubu1in'],
    ['STAT3', 'pSTAT3'],
    ['IL-6', 'IL-6¹²,¹³'],
    ['actin', 'anti-β-actin (42 kDa)'],
    ['blot', 'Western blots'],
    ['细胞', '肝细胞癌'],
  ])('%s finds %s', (words, text) => expect(finds(words, text)).toBe(true));

  it.each([
    ['IL-6', ['IL-8']],
    ['IL-6', ['IL-8', '6']],
    ['IL 6', ['IL', '6']],
    ['IL-1', ['IL-10']],
    ['STAT3', ['STAT5']],
    ['β-actin', ['α-actin', 'β-tubulin']],
    ['PPARg', ['PPARa']],
    ['ERK', ['ERF']],
    ['actin', ['act in']],
    ['0.5', ['05']],
    ['10^6', ['106', '10⁻⁶', '10-6', '10⁶⁰']],
    ['106', ['10⁶']],
  ])('%s does not find %j', (words, texts) => expect(finds(words, ...texts)).toBe(false));

  it("forgives no slip in the PDF's own text", () => {
    const figures = [figure({ caption: caption('GAPOH'), text: [line('GAPOH', 110, 210, 'pdf')] })];
    expect(ids(figures, { words: 'GAPDH' })).toEqual([]);
  });
});

describe('queries', () => {
  const figures = [
    showing('actinomycin'),
    showing('GAPDH', 'ERK'),
    showing('actin'),
    showing('cell death'),
    showing('death cell'),
  ];

  it('take the last word as half typed only when nothing has it whole', () => {
    expect(ids(figures, { words: 'acti' })).toEqual([0, 2]);
    expect(ids(figures, { words: 'actin' })).toEqual([2]);
    expect(ids(figures, { words: 'actin*' })).toEqual([0, 2]);
  });

  it('need every word, but for "or", and keep a quoted phrase together', () => {
    expect(ids(figures, { words: 'gapdh erk' })).toEqual([1]);
    expect(ids(figures, { words: 'gapdh actin' })).toEqual([]);
    expect(ids(figures, { words: 'GAPDH or actin' })).toEqual([1, 2]);
    expect(ids(figures, { words: '"cell death"' })).toEqual([3]);
  });

  it('survive anything that is typed, and mark ranges in order', async () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
    await fc.assert(
      fc.property(text, text, (typed, more) => {
        const ends = rangesIn(typed + more, parseQuery(typed, true), 'forgiving').flat();
        expect(ends).toEqual(ends.toSorted((a, b) => a - b));
      }),
    );
  });
});

it('finds a class by its name or an everyday word, and names its panel', () => {
  for (const words of ['gel', 'blot', 'western blot'])
    expect(hits([figure()], { words })).toMatchObject([{ panels: ['fig-1a'] }]);
  expect(hits([figure()], { words: 'blot', field: 'text' })).toEqual([]);
});

it('takes curly quotes for a phrase, and finds nothing for a sign alone', () => {
  expect(['cell death', 'death of a cell'].map((text) => finds('“cell death”', text))).toEqual([true, false]);
  expect(['-', '(', 'or'].map((words) => finds(words, 'cell'))).toEqual([false, false, false]);
  expect(finds('OR', 'OR (95% CI)')).toBe(true);
});

describe('filters', () => {
  const mentions = [{ page: 1, text: 'GAPDH fell.', box: LEFT }];
  const figures = [
    figure({ caption: caption('Blot for GAPDH.') }),
    figure({ mentions }),
    figure({ text: [line('GAPDH', 210)] }),
    figure({ text: [line('GAPDH', 110)] }),
    figure({ type: 'image', panels: [panel(null, LEFT, 'DMFL')] }),
  ];

  it('rank figures that show the words first, and can look in one field', () => {
    expect(ids(figures, { words: 'gapdh' })).toEqual([2, 3, 0, 1]);
    expect((['text', 'caption', 'mentions'] as const).map((field) => ids(figures, { words: 'gapdh', field }))).toEqual([
      [2, 3],
      [0],
      [1],
    ]);
  });

  it('want the words in a panel of the class, and name that panel', () => {
    expect(hits(figures, { words: 'gapdh', node: 'GGEL', field: 'text' })).toMatchObject([
      { id: '3', panels: ['fig-1a'] },
    ]);
  });

  it('take any level of the hierarchy, and the type', () => {
    for (const node of ['D', 'DM', 'DMFL'] as const) expect(ids(figures, { node })).toEqual([4]);
    expect(ids(figures, { node: 'DR' })).toEqual([]);
    expect(ids(figures, { type: 'image' })).toEqual([4]);
  });
});

it('lights the matching words alone', () => {
  const text = 'Levels of β-actin and IL-6';
  expect(rangesIn(text, parseQuery('beta actin or il6'), 'exact').map((range) => text.slice(...range))).toEqual([
    'β-actin',
    'IL-6',
  ]);
  const read = line('anti GAPOH 37');
  expect(hitQuads(read, parseQuery('gapdh'))).toEqual([read.words[1].quad]);
});

it('ranks panels by their features', () => {
  const [entry] = entries([figure()]);
  const features = [Float32Array.of(1, 0), Float32Array.of(0.6, 0.8)];
  const ranked = similarPanels(
    [{ ...entry, panels: entry.panels.map((it, i) => ({ ...it, features: features[i] })) }],
    Float32Array.of(0, 1),
    {},
  );
  expect(ranked).toMatchObject([
    { panels: ['fig-1b'], similarity: expect.closeTo(0.8) },
    { panels: ['fig-1a'], similarity: 0 },
  ]);
});
