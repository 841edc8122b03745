import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { citationsIn, type Context } from '../../src/stages/layout/mentions/citations.ts';
import { sentenceAround } from '../../src/stages/layout/mentions/sentences.ts';

const cited = (text: string, context?: Context) =>
  citationsIn(text, context)
    .map(({ number, panels }) => `${number}:${panels.join('')}`)
    .join(' ');

it.each([
  ['(Figs 2b–d and 3a)', '2:bcd 3:a'],
  ['Figures 2A–2D, 3B, and S1C', '2:ABCD 3:B S1:C'],
  ['Fig. 2, A to C, and fig. S3', '2:ABC S3:'],
  ['Figure 7(C) and 7(D), the X-ray', '7:CD'],
  ['Figures 1(a)–1(c)', '1:abc'],
  ['(Figure 3 (a, c) and (e))', '3:ace'],
  ['Figure 2, panels B and C', '2:BC'],
  ['Figure 2 a shows', '2:a'],
  ['Fig. 4Bii, C′', '4:BC'],
  ['Fig. 1ab', '1:ab'],
  ['Figs. S1–3', 'S1: S2: S3:'],
  ['Fig. 4d and S18', '4:d S18:'],
  ['Extended Data Fig. 2a,b', 'Extended Data 2:ab'],
  ['Figure 1—figure supplement 2B', '1—figure supplement 2:B'],
  ['eFigure 2', 'S2:'],
  ['Figuras 1 y 2', '1: 2:'],
  ['第2図に示す', '2:'],
  ['In Figure 2 a decrease is seen', '2:'],
  ['(Fig. 2B, P < 0.05)', '2:B'],
  ['(Fig. 2b, n = 5)', '2:b'],
  ['Figure 2A, E. coli grew', '2:A'],
  ['Figure 2b and a second blot', '2:b'],
  ['Fig. 2a, e.g. in roots', '2:a'],
  ['In Figure 2, 15 of the mice', '2:'],
  ['Figure 1—source data 1', ''],
])('reads "%s"', (text, wanted) => expect(cited(text)).toBe(wanted));

it("tells a chapter's number from a range by the document's figures", () => {
  expect(cited('Figures 2-4')).toBe('2: 3: 4:');
  expect(cited('Figures 2-4b and 2-5', { numbers: new Set(['2-4', '2-5']) })).toBe('2-4:b 2-5:');
});

it('spells out any range of letters', async () => {
  const alphabet = 'ABCDEFGHIJKL';
  await fc.assert(
    fc.property(
      fc.nat(5),
      fc.integer({ min: 6, max: 11 }),
      fc.constantFrom('–', '-', ' to ', '–3'),
      (from, to, dash) => {
        expect(cited(`(Fig. 3${alphabet[from]}${dash}${alphabet[to]}).`)).toBe(`3:${alphabet.slice(from, to + 1)}`);
      },
    ),
  );
});

it.each([
  'As Smith et al. found in E. coli, it grew 2.5 times (Fig. 2B).',
  'It grew, as in Figure 2 B.',
  'p53 rose (Fig. 1; cf. Ref. 4).¹²',
  '24 h later it fell (Fig. 1; gift of J. Smith, Leeds).',
  'The roots grew (Fig. 1, see Methods. Also see Table 2) in all wells.',
])('keeps "%s" whole', (sentence) => {
  const text = `They were all in group A. ${sentence} The rest died.`;
  const [{ start, end }] = citationsIn(text);
  expect(text.slice(...sentenceAround(text, start, end)).trim()).toBe(sentence);
});
