import { beforeAll, expect, it } from 'vitest';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { TOP } from '../fixtures/layout-parts.ts';
import { captioned, setLine, type Stretch } from '../fixtures/lying-fonts.ts';
import { FULL, Page, toPdf } from '../fixtures/paper.ts';
import { analyse } from './harness.ts';

const as = (shows: string, claims: string | null): Stretch => ({ shows, claims });
const raised = (shows: string, claims = shows): Stretch => ({ shows, claims, rise: 0.38 });
const over = (shows: string, back: number): Stretch => ({ shows, back });
/** With less between them than a usual space. */
const apart = (parts: string[]): Stretch[] => parts.map((part, i) => over(part, i && -0.11));
const bitmaps = (shows: string, codes: Record<string, number>): Stretch => ({
  shows,
  codes: [...shows].map((character) => codes[character] ?? character.charCodeAt(0)),
});

const CAPTIONS: Record<string, (string | Stretch)[]> = {
  'With 10 µM of p110γ and TNF-α': ['With 10 ', as('µ', 'm'), 'M of p110', as('γ', 'g'), ' and TNF-', as('α', 'a')],
  'Mean ± SD, n = 3, P < 0.05': ['Mean ', as('±', '6'), ' SD, n ', as('=', '5'), ' 3, P ', as('<', ','), ' 0.05'],
  'At 37 °C, 5′ → 3′': ['At 37 ', as('°', 'u'), 'C, 5', as('′', '9'), ' ', as('→', 'R'), ' 3', as('′', '9')],
  'At 15 mM': ['At 15 m', as('M', 'm')],
  'Series ● ○ ▲ ■': ['Series ', as('● ○ ▲ ■', 'F E m f')],
  'Control codes ≥ Δ β': ['Control codes ', as('≥', '\x01'), ' ', as('Δ', '\uf044'), ' ', as('β', '\ufffd')],
  'No map at all: 25 µg': [as('No map at all: 25 µg', null)],
  'The first field after 10–20 min': [
    'The ',
    bitmaps('ﬁrst', { ﬁ: 28 }),
    ' ',
    bitmaps('ﬁeld', { ﬁ: 28 }),
    ' after ',
    bitmaps('10–20', { '–': 21 }),
    ' min',
  ],
  'Where r ≠ 0, by Müller': ['Where r /', over('=', 0.278), ' 0, by M¨', over('u', 0.44), 'ller'],
  'In 10⁶ cells, 10⁻³ min⁻¹, Ca²⁺': [
    'In 10',
    raised('6'),
    ' cells, 10',
    raised('−', '2'),
    raised('3'),
    ' min',
    raised('-1'),
    ', Ca',
    raised('2+'),
  ],
  'As before¹²,¹⁵⁻¹⁷ at 4°C': ['As before', raised('12,15–17'), ' at 4', raised('o'), 'C'],
  'In Pten−/− and Rbflox mice': ['In Pten', raised('−/−', '2/2'), ' and Rb', raised('flox'), ' mice'],
  'Tight words keep all of their spaces': apart('Tight words keep all of their spaces'.split(' ')),
  'A SPACED word, and a kern': ['A ', ...apart([...'SPACED']), ' word, and a ', ...apart(['ke', 'rn'])],
  'True letters stay: Il1 O0 vν Контроль': ['True letters stay: Il1 O0 vν Контроль'],
};

let records: Record<string, DocumentRecord>;
beforeAll(async () => {
  const pages = Object.values(CAPTIONS).map((stretches, i) => captioned(i + 1, stretches));
  const last = captioned(1, ['A sign ', as('Ж', '\x02'), ' of no class']);
  setLine(last, ['Growth stopped at 5 ', as('µ', 'm'), 'M (Fig. 1).'], FULL.x, TOP[3] + 140);
  const odd = (before: string) => [before, as('Ж', '\x02')];
  const elsewhere = [
    setLine(captioned(1, ['Growth.']), [...odd('It grew by '), ' in a day (Fig. 1).'], FULL.x, TOP[3] + 140),
    setLine(new Page().body(FULL, 300, 500).table('Table 1.', FULL, 100), odd('Note: in '), FULL.x, 194),
    setLine(new Page().body(FULL, 100, 300), odd('Figure 2. No artwork for '), FULL.x, 400),
  ];
  const [captions, places] = await Promise.all([
    analyse(
      { 'captions.pdf': await toPdf(...pages), 'elsewhere.pdf': await toPdf(...elsewhere) },
      '--skip',
      'text,panels,classes',
    ),
    analyse(
      { 'places.pdf': await toPdf(setLine(last, ['20 ', as('µ', 'm'), 'm'], TOP[0] + 60, TOP[1] + 10)) },
      '--skip',
      'panels,classes',
    ),
  ]);
  records = { ...captions.records, ...places.records };
});

it.each(Object.keys(CAPTIONS).map((text, i) => [text, i] as const))('reads "%s" as printed', (text, i) => {
  expect(records['captions.pdf'].figures[i].caption?.text).toBe(text);
});

it('reads mentions and the text inside a figure as printed', () => {
  const [{ mentions, text }] = records['places.pdf'].figures;
  expect(mentions[0].text).toContain('stopped at 5 µM');
  expect(text).toContainEqual(expect.objectContaining({ text: '20 µm', source: 'pdf' }));
});

it('marks and reports a glyph that it cannot tell, and nothing else', () => {
  const { figures, problems } = records['places.pdf'];
  expect(figures[0].caption?.text).toBe('A sign \ufffd of no class');
  expect(problems).toEqual([{ page: 1, message: expect.stringMatching(/caption of Figure 1.*A sign \ufffd of/) }]);
  expect(records['captions.pdf'].problems).toEqual([]);
});

it('reports one in a mention, in a caption without artwork and under a table', () => {
  const places = records['elsewhere.pdf'].problems.flatMap(
    ({ message }) => /in (.*) could not/.exec(message)?.[1] ?? [],
  );
  expect(places).toEqual(['a mention of Figure 1', 'the caption of Figure 2', 'Table 1']);
});
