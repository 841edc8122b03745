import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { captionTerms } from '../../src/stages/classes/kim/caption-terms.ts';
import { imageFeatures, measure, type ImageFeatures } from '../../src/stages/classes/kim/image-features.ts';
import { jointFeatures, typeBySvm } from '../../src/stages/classes/kim/joint-svm.ts';
import { kimType } from '../../src/stages/classes/kim/kim.ts';
import { typeByRules } from '../../src/stages/classes/kim/rules.ts';
import { segmentTexture } from '../../src/stages/classes/kim/segmentation.ts';
import { toGrey } from '../../src/core/pixels.ts';
import { FIGURE_TYPES, type FigureType } from '../../src/record/taxonomy.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { scoreTypes } from '../../bench/accuracy/types.ts';
import { fitRules } from '../../training/kim/fit-rules.ts';
import { fitSvm } from '../../training/kim/fit-svm.ts';
import { selectTerms } from '../../training/kim/vocabulary.ts';
import { Plate } from '../fixtures/plate.ts';

const plate = () => new Plate(400, 200);
const BLACK: [number, number, number] = [0, 0, 0];

describe('texture segmentation', () => {
  it('keeps each photograph whole as a sub-figure, and wipes out lines and small text', () => {
    const drawn = plate().photo([10, 10, 110, 110]).photo([130, 10, 230, 110]);
    drawn.fill([250, 50, 390, 52], BLACK).write('labels', 20, 150, 8);
    const { texture, subFigures } = segmentTexture(toGrey(drawn.pixels));
    expect(subFigures.map(({ box }) => box)).toEqual([
      [10, 10, 110, 110],
      [130, 10, 230, 110],
    ]);
    expect([texture.data[50 * 400 + 300], texture.data[153 * 400 + 21]]).toEqual([255, 255]);
  });
});

describe('image features', () => {
  it('are those of the grey histogram', () => {
    // A quarter black and the rest white is a Bernoulli distribution.
    const measured = measure(plate().fill([100, 50, 300, 150], BLACK).pixels);
    expect(measured.variance).toBeCloseTo(3 / 16);
    expect(measured.skew).toBeCloseTo(-2 / Math.sqrt(3));
    expect(measured).toMatchObject({ uniformity: 10 / 16, textureUniformity: 10 / 16, entropyRatio: 1, inkLeft: 1 });
    expect(imageFeatures(measured, { variance: 0.25, skew: -2 })).toMatchObject({
      varianceDistance: expect.closeTo(1 / 16),
      skewDistance: expect.closeTo(2 - 2 / Math.sqrt(3)),
    });
  });

  it('say how much ink is texture, and how far it lies from the rest', () => {
    const drawn = plate().fill([20, 80, 60, 120], BLACK);
    for (let y = 62; y < 140; y += 10) drawn.fill([190, y, 290, y + 2], BLACK);
    const { inkLeft, centreDistance } = measure(drawn.pixels);
    expect([inkLeft, centreDistance]).toEqual([0.5, expect.closeTo(0.25)]);
  });

  it('count colour in the texture alone', () => {
    const drawn = plate().fill([10, 10, 60, 60], [200, 40, 40]).fill([100, 10, 250, 60], [120, 125, 130]);
    expect(measure(drawn.fill([10, 150, 390, 152], [0, 0, 255]).pixels).colour).toBe(0.25);
  });

  it('tell a flat sub-figure from a varied one', () => {
    const flat = () => plate().fill([10, 10, 110, 110], BLACK);
    const fourGreys = flat().fill([200, 10, 300, 110], (x) => [100 + (x % 4), 100 + (x % 4), 100 + (x % 4)]);
    expect(measure(fourGreys.pixels).uniformityDifference).toBe(0.75);
    expect(measure(flat().fill([200, 10, 300, 110], [99, 99, 99]).pixels).uniformityDifference).toBe(0);
  });

  it('are finite, and give a type, for a blank figure of any shape', async () => {
    const side = fc.oneof(fc.constant(1), fc.integer({ min: 2, max: 700 }));
    const check = (width: number, height: number, grey: number) => {
      const { pixels } = new Plate(width, Math.min(height, 40), [grey, grey, grey]);
      expect(Object.values(measure(pixels)).filter((value) => !Number.isFinite(value))).toEqual([]);
      expect(FIGURE_TYPES).toContain(kimType('kim-svm', pixels, null));
    };
    await fc.assert(fc.property(side, side, fc.constantFrom(0, 128, 255), check), { numRuns: 20 });
  });
});

const NEUTRAL = imageFeatures(measure(plate().photo([0, 0, 200, 200]).pixels), { variance: 0, skew: 0 });
const ONES = Object.fromEntries(Object.keys(NEUTRAL).map((name) => [name, 1])) as ImageFeatures;
const example = (type: FigureType, caption: string, image: Partial<ImageFeatures> = {}) => ({
  type,
  terms: captionTerms(caption),
  image: { ...ONES, ...image },
});
const times = <Item>(count: number, make: (i: number) => Item) => Array.from({ length: count }, (_, i) => make(i));

describe('caption features', () => {
  it('are stems, without numbers, symbols or stop words', () => {
    expect(Object.fromEntries(captionTerms('The 2 Blots, and a blotting of cells (± 5 %).'))).toEqual({
      blot: 2,
      cell: 1,
    });
  });

  it('keep the terms that depend on the type, weighted by their rarity', () => {
    const figures = [
      ...times(10, (i) => example('gel', i === 0 ? 'cell blot ladder' : 'cell blot')),
      ...times(30, (i) => example('graph', i % 2 ? 'cell' : '')),
    ];
    expect(selectTerms(figures)).toEqual([['blot', Math.log(4)]]);
  });

  it('join the image features, as roots, with each set scaled by its maximum', () => {
    const vocabulary: [string, number][] = [
      ['blot', 2],
      ['cell', 1],
      ['mean', 1],
    ];
    const space = { maxima: { ...ONES, skew: 4 }, vocabulary, captionWeight: 0.5 };
    expect(jointFeatures(space, example('gel', 'Blots, blots, blots and blots of cells'))).toEqual([
      ...Object.keys(ONES).map((name) => (name === 'skew' ? 0.5 : 1)),
      ...[0.5, 0.125, 0],
    ]);
  });
});

describe('fitting', () => {
  it('finds twelve thresholds that part the five types', () => {
    const lineArt = { textureUniformity: 1, inkLeft: 0, skew: -3, uniformityDifference: 0 };
    const kinds: Record<FigureType, Partial<ImageFeatures>> = {
      gel: { textureUniformity: 0.3, uniformity: 0.3, centreDistance: 0 },
      image: { textureUniformity: 0.1, uniformity: 0.1, centreDistance: 0 },
      mix: { ...lineArt, uniformityDifference: 0.6 },
      model: { ...lineArt, skewDistance: 0.2, varianceDistance: 0 },
      graph: lineArt,
    };
    const random = seededRandom();
    const near = (features: object) =>
      Object.fromEntries(Object.entries(features).map(([name, value]) => [name, value + random() / 100]));
    const examples = FIGURE_TYPES.flatMap((type) =>
      times(8, () => example(type, '', near({ ...ONES, ...kinds[type] }))),
    );
    const rules = fitRules(examples);
    expect(Object.values(rules).flat()).toHaveLength(12);
    const right = examples.filter(({ image, type }) => typeByRules(rules, image) === type);
    expect(right.length / examples.length).toBeGreaterThan(0.9);
  });

  it('gives the SVM a boundary that no plane could draw', () => {
    const examples = times(30, (i) => example(i % 3 === 1 ? 'image' : 'graph', '', { skew: (i % 3) - 1 }));
    const svm = fitSvm(examples, { captionWeight: 1, gamma: 1, cost: 100 });
    const types = [-0.95, 0.05, 0.95].map((skew) => typeBySvm(svm, example('mix', '', { skew })));
    expect(types).toEqual(['graph', 'image', 'graph']);
  });
});

describe('the shipped classifiers', () => {
  it('read the caption where the picture leaves the type open', () => {
    const { pixels } = plate()
      .fill([20, 20, 22, 180], BLACK)
      .fill([20, 178, 380, 180], BLACK)
      .write('Label', 90, 90, 8);
    expect(kimType('kim', pixels, 'Mean survival over time. Error bars show the standard deviation.')).toBe('graph');
    expect(kimType('kim', pixels, 'Schematic diagram of the proposed pathway.')).toBe('model');
  });
});

it('scores only the types that the truth holds', () => {
  const verdicts = ['gel', 'gel', 'graph'].map((got) => ({ want: 'gel', got }));
  expect(scoreTypes(verdicts)).toEqual({ accuracy: 2 / 3, macroF1: 0.8, gel: 0.8 });
});
