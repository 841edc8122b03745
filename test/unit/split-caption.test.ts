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
  ['Mass of (a) fat and (b) bone. In g. (c) Age.', { a: 'Mass of fat. In g.', b: 'Mass of bone. In g.', c: 'Age.' }],
  ['Urea (A), pressure (SBP; B) and mass (C).', { A: 'Urea.', B: 'pressure (SBP).', C: 'mass.' }],
  ['(A) Gene. (B) Gel with primers (D-R).', { A: 'Gene.', B: 'Gel with primers (D-R).' }],
  ['(A, B) Fat (A) and bone (B).', { A: 'Fat (A) and bone (B).', B: 'Fat (A) and bone (B).' }],
  ['Mass of fat (A) and bone (B) in mice.', { A: 'Mass of fat in mice.', B: 'Mass of bone in mice.' }],
  ['Cells in fat (a) and in old bone (b).', { a: 'Cells in fat.', b: 'Cells in old bone.' }],
  ['Fat (a) and bone (b). c, Skin. d, Hair.', { a: 'Fat.', b: 'bone.', c: 'Skin.', d: 'Hair.' }],
  ['Fat, Related to Table 2 (A) Cells. (B) Blot.', { A: 'Cells.', B: 'Blot.' }],
  ['Title. A, mass. Stains of fat (B) and bone (C).', { A: 'mass.', B: 'Stains of fat.', C: 'Stains of bone.' }],
  ['Growth in vivo A: Fat. B: Bone.', { A: 'Fat.', B: 'Bone.' }],
  ['[(A) and (B)] Fat. (C) Bone.', { A: 'Fat.', B: 'Fat.', C: 'Bone.' }],
  ['(A) Cells, counted in (B). (B) Counts.', { A: 'Cells, counted in (B).', B: 'Counts.' }],
  ['(a) Clusters (A–C). (b) Genes.', { a: 'Clusters (A–C).', b: 'Genes.' }],
  ['a, Binding of (b)Cas9. b, Rates.', { a: 'Binding of (b)Cas9.', b: 'Rates.' }],
  ['(A) Fat. (B) Bone. See also Figure S1.', { A: 'Fat.', B: 'Bone.' }],
  ['(A) Fat. (B) Bone. All data are means.', { A: 'Fat. All data are means.', B: 'Bone. All data are means.' }],
  ['(A) Fat. (B) Bone. Data are as in (A).', { A: 'Fat.', B: 'Bone. Data are as in (A).' }],
  ['a, Fat. b, Bone. Data in a mouse.', { a: 'Fat.', b: 'Bone. Data in a mouse.' }],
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

test.each(['Scale bars in a–c, 5 µm.', 'Scale bars, 5 µm (a, b) and 1 mm (c).', 'Error bars in (a)–(c) show SD.'])(
  '"%s" reaches the panels that it names, and no other',
  (remark) => {
    const parts = panelCaptions(`a, Fat. b, Bone. c, Skin. d, Counts. ${remark}`, [...'abcd']);
    expect(parts).toEqual([`Fat. ${remark}`, `Bone. ${remark}`, `Skin. ${remark}`, 'Counts.']);
  },
);

test('leaves a sentence whole where its items would not stand alone', () => {
  const sentence = 'Fat (A, B) and bone (C, D) were seen before (A, C) and after the dose (B, D).';
  expect(panelCaptions(sentence, [...'ABCD'])).toEqual(Array(4).fill(sentence));
});

test.each([
  ['(A) Mice. (A1) Fat. (A2) Bone. (B) Skin.', ['A1', 'A2', 'B'], ['Mice. Fat.', 'Mice. Bone.', 'Skin.']],
  ['(A) Fat. (A’) Closer. (B) Skin.', ['A', 'A′', 'B'], ['Fat.', 'Fat. Closer.', 'Skin.']],
  ['(A) Fat. (A’) Closer. (B) Skin.', ['A', 'B'], ['Fat. Closer.', 'Skin.']],
  ['(a) Mice. (i) Fat. (ii) Bone. (b) Skin.', ['a(i)', 'a(ii)', 'b'], ['Mice. Fat.', 'Mice. Bone.', 'Skin.']],
])('gives the parts of a letter in "%s" to %j', (caption, labels, parts) => {
  expect(panelCaptions(caption, labels)).toEqual(parts);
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
