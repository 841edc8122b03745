import { describe, expect, test } from 'vitest';
import { figureType } from '../../src/stages/type/figure-type.ts';
import { certainModality, modalityOf } from '../../src/stages/classes/modality.ts';
import { weighWording, type Wording } from '../../src/stages/classes/wording.ts';
import type { Panel } from '../../src/record/schema.ts';
import { CLASS_CODES, type ClassCode } from '../../src/record/taxonomy.ts';

type Shares = Partial<Record<ClassCode, number>>;
const probabilities = (shares: Shares) => Float32Array.from(CLASS_CODES, (code) => shares[code] ?? 0);

describe('a verdict', () => {
  test('names the class, its path and the next two candidates', () => {
    expect(modalityOf(probabilities({ DRMR: 0.75, DRCT: 0.1875, GGEL: 0.0625 }))).toEqual({
      code: 'DRMR',
      name: 'MRI',
      confidence: 0.75,
      path: ['D', 'DR', 'DRMR'],
      sure: 'DRMR',
      alternatives: [
        { code: 'DRCT', confidence: 0.1875 },
        { code: 'GGEL', confidence: 0.0625 },
      ],
    });
  });

  test.each([
    [{ DRMR: 0.5, DRCT: 0.4, GGEL: 0.1 }, 'DR'],
    [{ DRMR: 0.5, DMEL: 0.4, GGEL: 0.1 }, 'D'],
    [{ DRMR: 0.55, GGEL: 0.45 }, null],
  ])('of %o is sure only of %s', (shares, sure) => {
    expect(modalityOf(probabilities(shares)).sure).toBe(sure);
  });
});

describe('wording', () => {
  const verdict = (shares: Shares, wording: Partial<Wording>) =>
    modalityOf(weighWording(probabilities(shares), { own: '', shared: '', inside: '', ...wording }));

  test.each<[ClassCode, ClassCode, Partial<Wording>]>([
    ['DRCT', 'DRMR', { own: 'Axial MRI of the knee' }],
    ['DMFL', 'DMLI', { own: 'H&E, ×40' }],
    ['DMTR', 'GGEL', { shared: 'Western blots of lysates' }],
    ['GTAB', 'GGEL', { inside: '42 kDa\nβ-actin' }],
  ])('turns a doubtful %s into %s', (seen, meant, wording) => {
    expect(verdict({ [seen]: 0.6, [meant]: 0.4 }, wording).code).toBe(meant);
  });

  test('does not overturn a sure picture', () => {
    const caption = 'Density of the Western blot bands';
    expect(verdict({ GFIG: 0.99, GGEL: 0.01 }, { own: caption, shared: caption }).code).toBe('GFIG');
  });

  test.each(['Ct values of a pet dog', 'X-ray diffraction', 'mean ± SEM', 'he had'])('finds nothing in "%s"', (own) => {
    const shares = { GFLO: 0.25, DRCT: 0.15, DRPE: 0.15, DRXR: 0.15, DMEL: 0.15, DMLI: 0.15 };
    expect(verdict(shares, { own }).confidence).toBeCloseTo(0.25);
  });
});

test.each<[ClassCode[], string]>([
  [['GGEL', 'GGEL'], 'gel'],
  [['DMFL', 'DRCT', 'GNCP'], 'image'],
  [['GFIG', 'GTAB', 'DSEC'], 'graph'],
  [['D3DR', 'GCHE', 'GSYS'], 'model'],
  [['GFIG', 'GGEL'], 'mix'],
])('panels of %j make a figure of type %s', (codes, type) => {
  const panels = codes.map((code): Panel => ({
    label: null,
    box: [0, 0, 1, 1],
    caption: null,
    modality: certainModality(code),
  }));
  expect(figureType(panels)).toBe(type);
});
