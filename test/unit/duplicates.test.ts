import * as fc from 'fast-check';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, it } from 'vitest';
import { iou, shareInside, width, type Box, type Matrix } from '../../src/core/geometry.ts';
import type { Pixels } from '../../src/core/pixels.ts';
import { writeReport } from '../../src/export/duplicates/report.ts';
import { duplicatesSchema, type Verdict } from '../../src/record/duplicates.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { fingerprintOf } from '../../src/stages/duplicates/fingerprint/fingerprint.ts';
import { pairsOf } from '../../src/stages/duplicates/pairs/pairs.ts';
import type { Located, Repeat } from '../../src/stages/duplicates/pairs/repeat.ts';
import { scanPaper } from '../../src/stages/duplicates/pairs/scan-paper.ts';
import { describeTransform } from '../../src/stages/duplicates/pairs/transform.ts';
import { Collection } from '../../src/stages/duplicates/search/collection.ts';
import { caption, figure, panel, record } from '../fixtures/records.ts';
import { blot, compressed, micrograph, settled } from '../fixtures/specimens.ts';

/** Each picture lies on a page of its own, numbered from 1, unless they lie `sideBySide` on page 2. */
function printsOf(pictures: Pixels[], sideBySide = false): Located[] {
  return pictures.map((pixels, i) => {
    const print = fingerprintOf(pixels, [0, 0, pixels.width, pixels.height])!;
    const [a, b, c, d, x, y] = print.toCrop;
    return { ...print, page: sideBySide ? 2 : i + 1, toRecord: [a, b, c, d, x + (sideBySide ? 400 * i : 0), y] };
  });
}

async function repeatsAmong(pictures: Sharp[], sideBySide = false): Promise<Repeat[]> {
  const prints = printsOf(await Promise.all(pictures.map((picture) => compressed(picture))), sideBySide);
  return (await scanPaper(new Collection(async () => undefined), 'ab', prints, async () => {})).repeats;
}

const cut = (picture: Sharp, [left, top, right, bottom]: Box) =>
  settled(picture.extract({ left, top, width: right - left, height: bottom - top }));
const pasted = async (host: Sharp, patch: Sharp, left: number, top: number) =>
  settled((await settled(host)).composite([{ input: await patch.png().toBuffer(), left, top }]));
const strangers = (make: (seed: number) => Sharp, count: number) =>
  Array.from({ length: count }, (_, i) => make(10 + i));

describe('a copy is found, and nothing else', () => {
  const cases: [string, typeof blot, (picture: Sharp) => Sharp | Promise<Sharp>][] = [
    ['same size and direction', blot, (it) => it.linear(0.8, 30)],
    ['mirrored, 1.3 × wider', blot, (it) => it.flop().resize(390, 60, { fit: 'fill' })],
    [
      'turned 180°, 1.5 × taller',
      blot,
      async (it) => (await cut(it, [100, 0, 300, 60])).rotate(180).resize(200, 90, { fit: 'fill' }),
    ],
    ['light and dark exchanged', blot, (it) => it.negate()],
    ['mirrored top to bottom, 1.6 × smaller', micrograph, (it) => it.flip().resize(150)],
    [
      'turned 90° anticlockwise',
      micrograph,
      async (it) => (await settled(it)).rotate(270).linear([0, 1, 0.2], [0, 0, 0]),
    ],
    ['turned 37° clockwise', micrograph, async (it) => cut(await settled(it.rotate(37)), [90, 85, 220, 215])],
  ];
  it.each(cases)('%s', async (words, make, alter) => {
    const repeats = await repeatsAmong([make(1), ...strangers(make, 3), await alter(make(1))]);
    expect(
      repeats.map(({ a, b, matrix, isInverted }) => [a.page, b.page, describeTransform(matrix, isInverted)]),
    ).toEqual([[1, 5, words]]);
  });

  it('outlines the corner in which two fields overlap', async () => {
    const [{ a, b }] = await repeatsAmong([
      await cut(micrograph(1), [0, 0, 150, 140]),
      await cut(micrograph(1), [85, 60, 240, 200]),
    ]);
    expect(iou(a.box, [85, 60, 150, 140])).toBeGreaterThan(0.85);
    expect(iou(b.box, [0, 0, 65, 80])).toBeGreaterThan(0.85);
  });

  it.each([
    ['cells', micrograph, [10, 10, 90, 90], 150, 110],
    ['band', blot, [50, 0, 100, 60], 200, 0],
  ] as const)('finds the %s cloned within one picture', async (_, make, from, left, top) => {
    const repeats = await repeatsAmong([await pasted(make(1), await cut(make(1), [...from]), left, top)]);
    expect(repeats).toHaveLength(1);
    const [source, copy] = [repeats[0].a.box, repeats[0].b.box].sort((x, y) => x[0] - y[0]);
    expect(Math.hypot(copy[0] - source[0] - (left - from[0]), copy[1] - source[1] - (top - from[1]))).toBeLessThan(1.5);
    expect(shareInside(source, [...from])).toBeGreaterThan(0.8);
    expect(width(source)).toBeGreaterThan(0.6 * (from[2] - from[0]));
  });
});

it('finds two photographs of one field, which share no noise', async () => {
  const noise = (seed: number) =>
    sharp(
      Uint8Array.from(
        { length: 48_000 },
        (
          (random) => () =>
            60 * random()
        )(seededRandom(seed)),
      ),
      { raw: { width: 240, height: 200, channels: 1 } },
    );
  const shots = [added(await settled(micrograph(1)), noise(1)), added(await settled(micrograph(1).blur(1)), noise(2))];
  expect(
    await repeatsAmong([await cut(await shots[0], [0, 0, 210, 200]), await cut(await shots[1], [30, 0, 240, 200])]),
  ).toHaveLength(1);
});

it('passes over blots that only look alike', async () => {
  expect(await repeatsAmong(strangers(blot, 16))).toEqual([]);
});

it('passes over a shared frame, arrow and scale bar', async () => {
  const marks = `<svg width="240" height="200"><rect width="240" height="200" fill="none" stroke="black" stroke-width="6"/>
    <path fill="white" d="M160 175h60v6h-60z M30 40h40v-8l20 11l-20 11v-8h-40z"/></svg>`;
  const marked = strangers(micrograph, 4).map((picture) => pasted(picture, sharp(Buffer.from(marks)), 0, 0));
  expect(await repeatsAmong(await Promise.all(marked))).toEqual([]);
});

it('does not match two tiles that overlap on the page', async () => {
  const pixels = await compressed(micrograph(1));
  const prints = printsOf([pixels, pixels]).map((print) => ({ ...print, page: 1 }));
  expect((await scanPaper(new Collection(async () => undefined), 'ab', prints, async () => {})).repeats).toEqual([]);
});

it('finds a copy in an earlier paper, until that is removed', async () => {
  const earlier = printsOf(await Promise.all([micrograph(2), micrograph(1)].map((it) => compressed(it))));
  const later = printsOf([await compressed(micrograph(1).flop(), 60)]);
  const collection = new Collection<Located>(async ({ picture }) => earlier[picture]);
  const scan = async (paper: string, prints: Located[]) =>
    (await scanPaper(collection, paper, prints, async () => {})).repeats;
  await scan('earlier', earlier);
  expect(await scan('later', later)).toMatchObject([
    { a: { paper: 'earlier', page: 2 }, b: { paper: 'later', page: 1 } },
  ]);
  collection.remove('earlier');
  expect(await scan('later', later)).toEqual([]);
});

it('names any turn and mirroring so that it can be done again', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 2, max: 178 }), fc.boolean(), fc.boolean(), (degrees, isClockwise, isMirrored) => {
      const [angle, mirror] = [((isClockwise ? 1 : -1) * degrees * Math.PI) / 180, isMirrored ? -2 : 2];
      const matrix: Matrix = [
        mirror * Math.cos(angle),
        mirror * Math.sin(angle),
        -2 * Math.sin(angle),
        2 * Math.cos(angle),
        5,
        9,
      ];
      const turn = `turned ${degrees}° ${isClockwise ? '' : 'anti'}clockwise`;
      expect(describeTransform(matrix, false)).toBe(`${isMirrored ? 'mirrored, ' : ''}${turn}, 2.0 × larger`);
    }),
  );
});

const paperSaying = (legend: string) => {
  const panels = [panel('A', [0, 0, 390, 300], 'DMFL'), panel('B', [400, 0, 800, 300], 'DMFL')];
  return new Map([['ab', record('paper.pdf', [figure({ box: [0, 0, 800, 300], caption: caption(legend), panels })])]]);
};
const stained = async (seed: number, colour: number[]) =>
  settled((await settled(micrograph(seed))).linear(colour, [0, 0, 0]));
const added = async (one: Sharp, other: Sharp) =>
  settled(one.composite([{ input: await other.png().toBuffer(), blend: 'add' }]));

describe('explanations', () => {
  const green = () => stained(1, [0, 1, 0]);
  const enlarged = async () => (await cut(await green(), [60, 50, 156, 130])).resize(240);
  it.each([
    ['merged channel', 'Cells.', async () => added(await green(), await stained(2, [0, 0, 1]))],
    ['enlarged inset', 'The boxed region is magnified in B.', enlarged],
    [null, 'Two other cells.', enlarged],
    ['time series', 'Frames at 0 and 5 min.', async () => added(await green(), await stained(2, [0, 0.35, 0]))],
    [null, 'Frames at 0 and 5 min, merged.', green],
    ['declared in the legend', 'The same image as in (A) is shown for comparison.', green],
  ])('gives %s for "%s"', async (explanation, legend, second) => {
    const pairs = pairsOf(await repeatsAmong([await green(), await second()], true), paperSaying(legend));
    expect(pairs).toMatchObject([{ a: { panel: 'fig-1a' }, b: { panel: 'fig-1b' }, explanation }]);
  });

  it('knows a second file of one paper, but not its supplement', async () => {
    const [repeat] = await repeatsAmong([micrograph(1), micrograph(1)], true);
    const explained = (number: string) => {
      const [one, other] = [paperSaying('').get('ab')!, paperSaying('').get('ab')!];
      Object.assign(one.source, { doi: '10.1000/1' });
      Object.assign(other.source, { doi: '10.1000/1', sha256: 'cd' });
      other.figures[0].number = number;
      return pairsOf(
        [{ ...repeat, b: { ...repeat.b, paper: 'cd' } }],
        new Map([
          ['ab', one],
          ['cd', other],
        ]),
      )[0].explanation;
    };
    expect([explained('1'), explained('S1')]).toEqual(['same paper', null]);
  });
});

it('keeps a verdict when the boxes shift, and reports it with all text as text', async () => {
  const hostile = '<img src=x onerror=alert(1)>';
  const [repeats, records] = [await repeatsAmong([blot(1), blot(1).flop()], true), paperSaying(hostile)];
  records.get('ab')!.source.name = hostile;
  const spot = (box: Box) => ({ sha256: 'ab', page: 2, box });
  const where = { a: spot([404, 2, 700, 58]), b: spot([3, 0, 296, 60]) };
  const verdicts: Verdict[] = [
    { ...where, when: 3, mark: 'concern' },
    { ...where, when: 1, mark: 'fine', note: hostile },
  ];
  const files = [{ file: hostile, figures: 1, pictures: 2, unchecked: [hostile] }];
  const duplicates = duplicatesSchema.parse({ pairs: pairsOf(repeats, records, verdicts), files });
  expect(duplicates.pairs).toMatchObject([{ verdict: { mark: 'concern', note: hostile } }]);
  const plate = async () => ({
    image: new Blob(['x'], { type: 'image/png' }),
    width: 800,
    height: 300,
    toRecord: [1, 0, 0, 1, 0, 0] as Matrix,
  });
  const html = await (await writeReport(duplicates, records, { overview: plate, closeUp: plate })).text();
  expect(html).toContain('Figure 1A and Figure 1B');
  expect(html).toContain('&lt;img src=x');
  expect(html).not.toContain('<img');
});
