import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Box, quadOf } from '../../src/core/geometry.ts';
import type { Network } from '../../src/core/network.ts';
import type { TextLine } from '../../src/record/schema.ts';
import alphabet from '../../src/stages/text/reading/alphabet.json';
import { bandOfQuad, quadOfBand, shareOn, turned } from '../../src/stages/text/band.ts';
import { CLASS_COUNT, frameOf, likelySpellings, probabilityOf, toFrames } from '../../src/stages/text/reading/ctc.ts';
import { echoesIn } from '../../src/stages/text/reading/echoes.ts';
import { tileStarts } from '../../src/stages/text/locating/full-resolution.ts';
import { drawHeatmap, type ShapedHeatmap, tileSpans } from '../../src/stages/text/locating/heatmap.ts';
import { favourOfNext } from '../../src/stages/text/reading/letter-model.ts';
import { cutLine } from '../../src/stages/text/reading/line-image.ts';
import { inReadingOrder, lineOf, withoutRepeats, withoutMarkers } from '../../src/stages/text/lines.ts';
import { withPdfText } from '../../src/stages/text/pdf-text.ts';
import { findRegions } from '../../src/stages/text/locating/regions.ts';
import { compareSpelling } from '../../src/stages/text/spelling.ts';
import { Plate } from '../fixtures/plate.ts';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const bands = fc.record({
  centre: fc.tuple(between(90, 110), between(90, 110)),
  length: between(60, 140),
  height: between(10, 20),
  angle: between(-3.1, 3.1),
});
const line = (text: string, box: Box, confidence = 1, source: TextLine['source'] = 'ocr') =>
  lineOf([{ text, quad: quadOf(box) }], confidence, source);
const texts = (lines: TextLine[]) => lines.map(({ text }) => text);

/** What a perfect localiser would draw on 200 × 200 pixels. */
function heatmapOf(lines: ReturnType<typeof bandOfQuad>[]): ShapedHeatmap {
  const [cores, shapes] = [new Float32Array(100 * 100), new Float32Array(50 * 50 * 5)];
  for (const { centre, length, height, angle } of lines) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    cores.forEach((_, spot) => {
      const [column, row] = [spot % 100, Math.floor(spot / 100)];
      const [x, y] = [2 * column + 1 - centre[0], 2 * row + 1 - centre[1]];
      if (Math.abs(x * cos + y * sin) > length / 2 || Math.abs(y * cos - x * sin) > height / 4) return;
      cores[spot] = 1;
      const shape = [Math.log(height / 12), Math.cos(2 * angle), Math.sin(2 * angle), cos, sin];
      shapes.set(shape, ((row >> 1) * 50 + (column >> 1)) * 5);
    });
  }
  return { width: 100, height: 100, scale: 1, cores, shapes };
}

describe('bands', () => {
  it('survive the trip through a quad, and cover the same ground when turned', async () => {
    await fc.assert(
      fc.property(bands, fc.nat(3), (band, quarters) => {
        expect(bandOfQuad(quadOfBand(band)).angle).toBeCloseTo(band.angle);
        expect(shareOn(turned(bandOfQuad(quadOfBand(band)), quarters), band)).toBeCloseTo(1);
      }),
    );
  });
});

describe('tiling', () => {
  it('shares out any extent without gaps, each seam well inside both tiles', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 5, max: 5000 }), fc.boolean(), (cells, fixed) => {
        const spans = tileSpans(4 * cells, fixed);
        expect([spans[0].own[0], spans.at(-1)!.own[1]]).toEqual([0, 4 * cells]);
        expect(spans.at(-1)!.start + spans[0].size).toBeGreaterThanOrEqual(4 * cells);
        spans.slice(1).forEach(({ start, own }, i) => {
          expect(own[0]).toBe(spans[i].own[1]);
          expect(Math.min(own[0] - start, spans[i].start + spans[i].size - own[0])).toBeGreaterThanOrEqual(24);
        });
      }),
    );
  });

  it('cuts the fewest published tiles, evenly spread', () => {
    expect([150, 200, 201, 450, 600].map(tileStarts)).toEqual([[0], [0], [0, 1], [0, 125, 250], [0, 200, 400]]);
  });

  it.each([false, true])('puts every spot back where its pixels were (fixed shapes: %s)', async (isOnGpu) => {
    const darkness: Network = async ({ shape: [, rows, columns], data, unit }) => {
      const cells = Float32Array.from({ length: (rows * columns * 9) / 16 }, (_, i) => {
        const [cell, k] = [Math.floor(i / 9), i % 9];
        const [x, y] = [4 * (cell % (columns / 4)) + 2 * (k & 1), 4 * Math.floor(cell / (columns / 4)) + (k & 2)];
        return 40 * (0.5 - unit * data[3 * (y * columns + x)]);
      });
      return [{ shape: [1, rows / 4, columns / 4, 9], data: cells }];
    };
    const isDark = (x: number, y: number) => (7 * (x >> 1) + 3 * (y >> 1)) % 11 === 0;
    const { pixels } = new Plate(1300, 700).fill([0, 0, 1300, 700], (x, y) =>
      isDark(x, y) ? [0, 0, 0] : [255, 255, 255],
    );
    const { cores, width } = await drawHeatmap(pixels, 1, Object.assign(darkness, { isOnGpu }));
    expect(cores.every((heat, i) => heat > 0.5 === isDark(2 * (i % width), 2 * Math.floor(i / width)))).toBe(true);
  });
});

describe('regions', () => {
  it('recover a line at any angle, with its direction', async () => {
    await fc.assert(
      fc.property(bands, (band) => {
        const regions = findRegions(heatmapOf([band]));
        expect(regions).toHaveLength(1);
        expect(Math.cos(regions[0].angle - band.angle)).toBeGreaterThan(0.99);
        expect(Math.min(shareOn(band, regions[0]), shareOn(regions[0], band))).toBeGreaterThan(0.65);
      }),
      { numRuns: 40 },
    );
  });

  it('join the halves of a broken line, but neither the next row nor the next column', () => {
    const boxes: Box[] = [
      [20, 20, 60, 32],
      [62, 20, 100, 32],
      [20, 32, 100, 44],
      [116, 20, 140, 32],
    ];
    const regions = findRegions(heatmapOf(boxes.map((box) => bandOfQuad(quadOf(box)))));
    expect(regions.map(({ length }) => Math.round(length)).sort()).toEqual([24, 80, 80]);
  });
});

describe('a cut line', () => {
  it.each([
    ['black on white', [255, 255, 255], [0, 0, 0]],
    ['white on black', [0, 0, 0], [255, 255, 255]],
    ['red on an equally bright green', [0, 130, 0], [255, 0, 0]],
  ] as [string, [number, number, number], [number, number, number]][])('has positive ink for %s', (_, paper, ink) => {
    const { pixels } = new Plate(40, 12, paper).fill([18, 0, 22, 12], ink);
    const { values, width } = cutLine(pixels, bandOfQuad(quadOf([0, 0, 40, 12])), {
      height: 24,
      inkHeight: 17,
      endMargin: 5,
    });
    expect(values[12 * width + width / 2]).toBeGreaterThan(2);
    // Beyond the picture's edge is ground, not a smear of the ink that touches it.
    expect(values[width / 2]).toBeLessThan(0);
  });
});

describe('CTC', () => {
  const frame = (odds: Record<string, number>) => {
    const probabilities = new Float32Array(CLASS_COUNT);
    for (const [character, p] of Object.entries(odds))
      probabilities[character ? 1 + alphabet.indexOf(character) : 0] = p;
    return frameOf(probabilities);
  };

  it('doubles a letter only across a blank', () => {
    const frames = ['l', 'l', '', 'l', 'µ'].map((character) => frame({ [character]: 1 }));
    expect(likelySpellings(frames, () => 1)).toEqual([{ text: 'llµ', starts: [0, 3, 4] }]);
  });

  const read = (...letters: Record<string, number>[]) =>
    likelySpellings(
      letters.flatMap((odds) => [frame(odds), frame({ '': 1 })]),
      favourOfNext,
    )[0].text;

  it('settles look-alikes by their neighbours', () => {
    const stroke = { I: 0.5, l: 0.5 };
    expect([read(stroke, { L: 1 }, { 6: 1 }), read({ c: 1 }, { e: 1 }, stroke, stroke)]).toEqual(['IL6', 'cell']);
  });

  it('does not bend a clearly seen name into a word', () => {
    expect(read({ T: 1 }, { h: 1 }, { c: 0.95, e: 0.05 })).toBe('Thc');
  });

  it('parts a doubled letter by sure blanks, however many', () => {
    const logits = ['l', '', '', '', 'l', ''].flatMap((character) => [...frame({ [character]: 20 }).probabilities]);
    const frames = toFrames(new Float32Array(logits));
    expect([probabilityOf('ll', frames), probabilityOf('l', frames)]).toEqual([expect.closeTo(1), expect.closeTo(0)]);
  });

  it('gives probabilities that sum to one over all texts', () => {
    const frames = [frame({ '': 0.5, a: 0.3, b: 0.2 }), frame({ '': 0.1, a: 0.6, b: 0.3 })];
    const all = ['', 'a', 'b', 'ab', 'ba', 'aa', '図'].map((text) => probabilityOf(text, frames));
    [0.05, 0.51, 0.23, 0.09, 0.12, 0, 0].forEach((expected, i) => expect(all[i]).toBeCloseTo(expected));
  });
});

describe('echoes', () => {
  const [clear, blurred] = [line('Control', [0, 0, 60, 10]), line('Contrel', [0, 20, 60, 30], 0.75)];
  const echoOf = echoesIn([clear, blurred, line('IL-6', [0, 40, 60, 50])]);

  it('favour a word that another line says, but not one that only the line itself says', () => {
    expect(echoOf(blurred)('Control')).toBeGreaterThan(1);
    expect([echoOf(blurred)('Contrel'), echoOf(blurred)('Contral')]).toEqual([1, 1]);
  });

  it('never favour one number over another', () => {
    const other = echoOf(line('IL-8', [0, 60, 60, 70], 0.5));
    expect(other('IL-6')).toBe(other('IL-8'));
  });
});

describe('lines', () => {
  it('are ordered by row, though a row is uneven', () => {
    const lines = [line('c', [0, 20, 10, 30]), line('b', [40, 0, 50, 10]), line('a', [0, 2, 10, 12])];
    expect(texts(inReadingOrder(lines))).toEqual(['a', 'b', 'c']);
  });

  it('include a lone O among atoms, but not among tick labels', () => {
    const ring = line('O', [0, 0, 10, 10]);
    expect(texts(withoutMarkers([ring, line('OH', [30, 0, 50, 10])]))).toEqual(['O', 'OH']);
    expect(texts(withoutMarkers([ring, ring, line('10', [30, 0, 50, 10])]))).toEqual(['10']);
  });

  it('include a lone Δ, but not a series of them, unless the figure is spelt out in single letters', () => {
    const row = (letters: string) => [...letters].map((letter, i) => line(letter, [20 * i, 0, 20 * i + 10, 10]));
    const kept = ['ΔA', 'ΔΔΔΔΔA', 'OAB', 'TTTTTACG'].map((letters) => texts(withoutMarkers(row(letters))).join(''));
    expect(kept).toEqual(['ΔA', 'A', 'AB', 'TTTTTACG']);
  });

  it('include numerals and sequences that repeat a sign, but not hatching', () => {
    const lines = ['777', 'III', '100000', 'AAAAAA', '77777777', 'IIIIII'].map((text) => line(text, [0, 0, 50, 10]));
    expect(texts(withoutMarkers(lines))).toEqual(['777', 'III', '100000', 'AAAAAA']);
  });

  it('give way to a fuller reading of the same place', () => {
    const lines = [line('C', [0, 0, 10, 10]), line('Control', [0, 0, 60, 10], 0.9), line('5', [0, 20, 10, 30])];
    expect(texts(withoutRepeats(lines))).toEqual(['Control', '5']);
  });
});

describe("a PDF's spelling", () => {
  it.each([
    ['10 \ufffdm', '10 µm', '10 µm'],
    ['10 m', '10 µm', '10 µm'],
    ['Fig 1a', 'Fig 1α', 'Fig 1a'],
    ['NF-B', 'NF-κB', 'NF-κB'],
    ['10⁻³', '10-3', '10⁻³'],
    ['IL-10', 'lL-1O', 'IL-10'],
    ['Smad3', 'Srnad8', 'Smad3'],
    ['5 μM', '5 µM', '5 μM'],
    ['Δψ', 'Aw', 'Δψ'],
  ])('%s, seen as %s, is %s', (said, seen, expected) => {
    expect(compareSpelling(said.split(' '), seen.split(' ')).mended.join(' ')).toBe(expected);
  });

  it('is left alone by a reading that agrees, and by none', async () => {
    await fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme', minLength: 1 })), (words) => {
        expect(compareSpelling(words, words).mended).toEqual(words);
        expect(compareSpelling(words, []).mended).toEqual(words);
      }),
    );
  });
});

describe("a PDF's text", () => {
  const box: Box = [20, 20, 70, 36];
  const merge = (plate: Plate, pdfText: TextLine[], read: TextLine[]) =>
    withPdfText(read, { ...plate.crop([]), pdfText }, heatmapOf([])).map(({ text, source }) => `${text} (${source})`);
  const written = () => new Plate(200, 200).write('Actin', 22, 23, 10);
  const actin = line('Actin', box, 1, 'pdf');

  it('wins over the reading, which fills in the rest', () => {
    const read = [line('Actln', box), line('GFP', [20, 60, 50, 76])];
    expect(merge(written(), [actin], read)).toEqual(['Actin (pdf)', 'GFP (ocr)']);
  });

  it('is given once when it is drawn twice, and even when it was not read', () => {
    expect(merge(written(), [actin, actin], [])).toEqual(['Actin (pdf)']);
  });

  it('leaves out the points of a plot that are set in a font', () => {
    expect(merge(written(), [line('●●', box, 1, 'pdf')], [])).toEqual([]);
  });

  it('rules out small mark-like readings on drawn artwork, but not a panel letter', () => {
    const read = [line('TTT', [20, 60, 50, 68]), line('D', [100, 0, 120, 24])];
    expect(merge(written(), [actin], read)).toEqual(['Actin (pdf)', 'D (ocr)']);
  });

  it('has plain letters for mathematical italics', () => {
    expect(merge(written(), [line('𝛽-gal', box, 1, 'pdf')], [])).toEqual(['β-gal (pdf)']);
  });

  it('is dropped under a blank box or a picture', () => {
    const photo = new Plate(200, 200).fill([0, 0, 200, 200], (x, y) => [x * 3, y * 5, 90]);
    expect([merge(new Plate(200, 200), [actin], []), merge(photo, [actin], [])]).toEqual([[], []]);
  });

  it('loses to a sure reading of something else, but not to an unsure one', () => {
    expect(merge(written(), [actin], [line('GAPDH', box, 0.99)])).toEqual(['GAPDH (ocr)']);
    expect(merge(written(), [actin], [line('GAPDH', box, 0.3)])).toEqual(['Actin (pdf)']);
  });
});
