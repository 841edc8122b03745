import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { IDENTITY } from '../../src/core/geometry.ts';
import { fromSuperscript, toSuperscript } from '../../src/core/superscripts.ts';
import { CLASSES, SMALL_CAPITALS, STROKE } from '../../src/sources/pdf/text/glyphs/alphabet.ts';
import { networkOf } from '../../src/sources/pdf/text/glyphs/classifier.ts';
import { FEATURE_COUNT, featuresOf } from '../../src/sources/pdf/text/glyphs/features.ts';
import { FontReading } from '../../src/sources/pdf/text/glyphs/font-reading.ts';
import { areaOf, holesReversed } from '../../src/sources/pdf/text/glyphs/outline.ts';
import { fill } from '../../src/sources/pdf/text/glyphs/raster.ts';
import { settled } from '../../src/sources/pdf/text/twins.ts';
import { joinerFor } from '../../src/stages/layout/page/line-joining.ts';
import { run as readFacts } from '../../src/stages/facts/run-document.ts';
import type { Sheet } from '../../src/stages/layout/page/sheet.ts';

const numbers = (min: number, max: number, length: number) =>
  fc.array(fc.double({ min, max, noNaN: true }), { minLength: length, maxLength: length });
const total = (values: Float32Array) => values.reduce((sum, value) => sum + value);

describe('the glyph classifier', () => {
  it("gives PyTorch's answer without TensorFlow.js", () => {
    const read = (name: string) => new Uint8Array(readFileSync(`public/models/glyphs/${name}`)).buffer;
    const classify = networkOf(JSON.parse(new TextDecoder().decode(read('model.json'))), read('weights.bin'));
    const known = new Float32Array(new Float16Array(read('check.bin')));
    const rows = known.length / (FEATURE_COUNT + CLASSES.length);
    expect(rows).toBeOneOf([3, 4]);
    const expected = known.subarray(rows * FEATURE_COUNT);
    classify(known.subarray(0, FEATURE_COUNT)).forEach((score, i) => expect(score).toBeCloseTo(expected[i], 1));
  });

  it('is shown as much ink as a shape has', async () => {
    await fc.assert(
      fc.property(numbers(1, 18, 6), (triangle) => {
        expect(total(fill([triangle], IDENTITY, 20, 20))).toBeCloseTo(Math.abs(areaOf(triangle)), 0);
      }),
    );
  });

  it('sees the hole that the even-odd rule leaves', () => {
    const square = (from: number, to: number) => [from, from, to, from, to, to, from, to];
    expect(total(fill(holesReversed([square(1, 9), square(3, 7)]), IDENTITY, 12, 12))).toBe(64 - 16);
  });

  it('gets features from 0 to 1 for any outline', async () => {
    await fc.assert(
      fc.property(numbers(-50, 50, 10), (points) =>
        featuresOf({ contours: [points], advance: points[0] }).every((value) => value >= 0 && value < 1.001),
      ),
    );
  });
});

it.each(['ISI', 'IL-6', 'VII', 'In', 'All', 'cells', 'NaCl', 'low', 'ml', 'DAPI'])('tells I from l in %s', (word) => {
  expect(settled([word.replace(/[Il]/g, STROKE)])).toEqual([word]);
});

it.each([
  ['µM', 'µM'],
  ['5mM,', '5mM,'],
  ['D-glucose', 'D-glucose'],
  ['1 M', '1 M'],
  ['M e t h o D', 'm e t h o d'],
  ['SMith', 'Smith'],
  ['MeDiuM', 'medium'],
])('reads the small capitals of %s as %s', (shown, text) => {
  expect(
    settled(shown.replace(/[MD]/g, (letter) => SMALL_CAPITALS[letter.toLowerCase() as 'm']).split(' ')).join(' '),
  ).toBe(text);
});

it('raises digits and signs, and lowers them again', () => {
  expect(toSuperscript('-12+')).toBe('⁻¹²⁺');
  expect(fromSuperscript('10⁻³⁴ Ca²⁺')).toBe('10−34 Ca2+');
});

describe("a hyphen at a line's end", () => {
  const paper = [
    'The signal was measured in two groups of higher plants, and each measurement',
    'went into the co-culture.',
  ];
  const join = joinerFor([{ lines: paper.map((text) => ({ text })) } as Sheet]);

  it.each([
    ['signal-', 'to-noise', 'signal-to-noise'],
    ['signal-to-', 'noise', 'signal-to-noise'],
    ['sig-', 'nal-to-noise', 'signal-to-noise'],
    ['10-day-', 'old', '10-day-old'],
    ['two-', 'tailed', 'two-tailed'],
    ['co-', 'culture', 'co-culture'],
    ['GFP-', 'tagged', 'GFP-tagged'],
    ['measure-', 'ments', 'measurements'],
    ['high-', 'est', 'highest'],
    ['phospho-', 'rylation', 'phosphorylation'],
    ['in-', 'to the', 'into the'],
    ['pre-', 'and postnatal', 'pre- and postnatal'],
    ['5-', 'to 10-fold', '5- to 10-fold'],
  ])('%s %s is %s', (text, line, whole) => expect(join(text, line)).toBe(whole));
});

describe('a glyph that declares a Korean syllable', () => {
  /** Every glyph of the font looks just like an N. */
  function read(...claims: string[]) {
    const declared = new Map(claims.entries());
    const font = { name: 'Any', hasByteCodes: false, declared, named() {}, outline: () => ({ contours: [[]] }) };
    const reading = new FontReading(font, () => Float32Array.from(CLASSES, (text) => (text === 'N' ? 30 : 0)));
    return claims.map((_, code) => reading.textOf(code)).join('');
  }
  /** U+D441, which is also what is left of the mathematical N, U+1D441. */
  const DOUBTFUL = '\ud441';

  it('is believed, whatever its shape', () => expect(read('그', '림')).toBe('그림'));
  it("is a formula's letter only in a font without other Korean", () => {
    expect([read(DOUBTFUL), read('그', DOUBTFUL)]).toEqual(['N', `그${DOUBTFUL}`]);
  });
});

vi.mock('../../src/stages/facts/find-facts.ts', () => ({ findFacts: () => ({ authors: ['Ada M\ufffdller'] }) }));

it("reports a glyph that cannot be told in a paper's details", async () => {
  const { problems } = await readFacts({ contents: { kind: 'pdf' }, sheets: [] });
  expect(problems).toEqual([{ page: null, message: expect.stringMatching(/details.*Ada M\ufffdller/) }]);
});
