import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { panelCaptions, splitCaption } from '../../src/stages/panels/captions/split-caption.ts';

test.each([
  ['Title. (A) Liver. It is red. (B) Kidney.', { A: 'Liver. It is red.', B: 'Kidney.' }],
  ['Title. a, Liver. b, Kidney.', { a: 'Liver.', b: 'Kidney.' }],
  ['Title. a Liver of a mouse. b, c Kidney.', { a: 'Liver of a mouse.', b: 'Kidney.', c: 'Kidney.' }],
  ['Levels in a mouse of a iron and b zinc', { a: 'Levels in a mouse of iron', b: 'Levels in a mouse of zinc' }],
  ['Title. A. Liver. B. Kidney.', { A: 'Liver.', B: 'Kidney.' }],
  ['A: liver; B: kidney', { A: 'liver', B: 'kidney' }],
  ['a) Liver, b) kidney', { a: 'Liver', b: 'kidney' }],
  ['Panel A: Liver. Panel B: Kidney.', { A: 'Liver.', B: 'Kidney.' }],
  ['(A) Liver. (B–D) Kidney.', { A: 'Liver.', B: 'Kidney.', C: 'Kidney.', D: 'Kidney.' }],
  ['(A, C) Liver. (B and D) Kidney.', { A: 'Liver.', B: 'Kidney.', C: 'Liver.', D: 'Kidney.' }],
  ['(A–A″) Liver. (B1, B2) Kidney.', { A: 'Liver.', B: 'Kidney.' }],
  ['CT (a) and MRI (b) of the head.', { a: 'CT of the head.', b: 'MRI of the head.' }],
  ['Weight of (A) liver and (B) kidney.', { A: 'Weight of liver', B: 'Weight of kidney.' }],
  ['(A, B) Sections. (A) Liver. (B) Kidney.', { A: 'Sections. Liver.', B: 'Sections. Kidney.' }],
  ['(A) Liver. (B) Counts from (A) by age.', { A: 'Liver.', B: 'Counts from (A) by age.' }],
  ['(A) Doses: (a) 0, (b) 1, (c) 2. (B) Blot.', { A: 'Doses: (a) 0, (b) 1, (c) 2.', B: 'Blot.' }],
  ['(a) Levels (SDH A, B, and C). (b) Blot.', { a: 'Levels (SDH A, B, and C).', b: 'Blot.' }],
  ['Title. (a) and (b) Liver. (c)–(e) Skin.', { a: 'Liver.', b: 'Liver.', c: 'Skin.', d: 'Skin.', e: 'Skin.' }],
  ['Read mapping (A) Pipeline. It is fast. (B) Flags.', { A: 'Pipeline. It is fast.', B: 'Flags.' }],
  ['Cells in (a) liver; (b) skin.', { a: 'Cells in liver', b: 'Cells in skin.' }],
  ['Mass of (a) fat and (b) bone. In g. (c) Age.', { a: 'Mass of fat', b: 'Mass of bone. In g.', c: 'Age.' }],
  ['Urea (A), pressure (SBP; B) and mass (C).', { A: 'Urea.', B: 'pressure (SBP).', C: 'mass.' }],
  ['(A) Gene. (B) Gel with primers (D-R).', { A: 'Gene.', B: 'Gel with primers (D-R).' }],
  ['(A, B) Fat (A) and bone (B).', { A: 'Fat (A) and bone (B).', B: 'Fat (A) and bone (B).' }],
])('splits "%s"', (caption, parts) => {
  expect(Object.fromEntries(splitCaption(caption))).toEqual(parts);
});

test.each([
  'A map of the region.',
  'Growth of A. thaliana and B. subtilis.',
  'A. thaliana beside a culture of B. subtilis.',
  'Tree from a part of the cytochrome b gene.',
  'The mice of Figure 2 (a) and Figure 3 (b).',
  'Pain scores. a = p < 0.05 vs control, b = p < 0.05 vs sham.',
  'Synthesis of 3. Reagents and conditions: (a) NaOH; (b) HCl.',
])('finds no panels in "%s"', (caption) => {
  expect(splitCaption(caption).size).toBe(0);
});

test('matches labels in either case, and gives null to the rest', () => {
  expect(panelCaptions('(a) Liver. (b) Kidney.', ['B', 'a', 'C', null])).toEqual(['Kidney.', 'Liver.', null, null]);
  expect(panelCaptions(null, ['A'])).toEqual([null]);
});

test('gives back the parts that a caption was built from', async () => {
  const words = fc.array(fc.constantFrom('liver', 'of', '5 µm', 'a cell', '(n = 3)', 'vitamin D'), { maxLength: 6 });
  const parts = fc.array(
    words.map((some) => `${['Blot', ...some, 'here'].join(' ')}.`),
    { minLength: 2, maxLength: 12 },
  );
  await fc.assert(
    fc.property(
      parts,
      fc.constantFrom('(#)', '#)', '#.', '#:', '[#]'),
      fc.constantFrom(65, 97),
      (texts, style, first) => {
        const caption = texts
          .map((text, i) => `${style.replace('#', String.fromCharCode(first + i))} ${text}`)
          .join(' ');
        expect([...splitCaption(`Title. ${caption}`).values()]).toEqual(texts);
      },
    ),
    { seed: 1 },
  );
});
