import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreClasses } from '../../bench/accuracy/classes.ts';
import { sharedArea } from '../../bench/accuracy/coverage.ts';
import { Localisation } from '../../bench/accuracy/localisation.ts';
import { scorePapers } from '../../bench/accuracy/papers.ts';
import { scoreText } from '../../bench/accuracy/text.ts';
import { area, intersection, mapQuad, quadOf } from '../../src/core/geometry.ts';
import { boxes, turns } from './arbitraries.ts';

describe('scoring papers', () => {
  const box = [0, 0, 100, 100];
  const truth = {
    'a.pdf': { figures: ['1', '2', '3', '4'].map((number) => ({ number, page: 1, box, caption: 'Growth of cells.' })) },
  };
  const figure = (number, changes = {}) => ({ number, page: 1, box, caption: { text: 'growth of cells' }, ...changes });

  it('asks for number and page, then the box, then the caption', () => {
    const found = [
      figure('1'),
      figure('2', { caption: { text: 'Growth' } }),
      figure('3', { box: [0, 0, 100, 70] }),
      figure('4', { page: 2 }),
      figure(null),
    ];
    const { measures, misses } = scorePapers(truth, () => found);
    expect(measures).toMatchObject({ found: 0.75, boxed: 0.5, whole: 0.25, unnumberedPerPaper: 1 });
    expect(misses.get('a.pdf figure 4 (page 1)')).toBe('not found');
    expect(misses.get('a.pdf figure 4 (page 2)')).toBe('not in the paper');
  });
});

describe('scoring text', () => {
  const word = (text, x, more = {}) => ({ text, quad: quadOf([x, 0, x + 40, 10]), tags: [], words: [], ...more });

  it('counts a word only with the right characters in the right place', () => {
    const regions = [
      word('µm', 0, { tags: ['symbol'] }),
      word('−5', 100),
      word('ERK', 200),
      word('?', 300, { ignore: true }),
    ];
    const text = [
      word('pm', 0),
      word('-5', 100, { confidence: 1 }),
      word('x', 300),
      word('ERK', 400, { confidence: 1 }),
    ];
    const { measures } = scoreText({ 'a.png': { regions } }, () => [{ text }]);
    expect(measures).toMatchObject({ words: 3, read: 1 / 3, 'recall: symbol': 0, rightWhenSure: 0.5 });
  });

  it('gives a split region part credit in DetEval, and none in COCO', () => {
    const localisation = new Localisation();
    const thirds = [0, 30, 60].map((x) => quadOf([x, 0, x + 30, 10]));
    localisation.addFigure([quadOf([0, 0, 90, 10])], thirds);
    expect(localisation.measures()).toEqual({ icdar2003: expect.closeTo(0.5), detEval: expect.closeTo(0.8), coco: 0 });
  });

  it('finds the same shared area however two boxes are turned together', async () => {
    await fc.assert(
      fc.property(boxes, boxes, turns, (a, b, turn) => {
        const shared = sharedArea(mapQuad(turn, quadOf(a)), mapQuad(turn, quadOf(b)));
        expect(shared).toBeCloseTo(area(intersection(a, b)), 3);
      }),
    );
  });
});

it('measures how far confidence is from accuracy', () => {
  const truth = { a: { class: 'GGEL', kind: 'paper' }, b: { class: 'GFIG', kind: 'paper' } };
  const figures = [{ panels: [{ box: [0, 0, 1, 1], modality: { code: 'GGEL', confidence: 0.9 } }] }];
  expect(scoreClasses(truth, () => figures).measures).toMatchObject({
    accuracy: 0.5,
    diagnosticOrGeneric: 1,
    calibrationError: expect.closeTo(0.4),
  });
});
