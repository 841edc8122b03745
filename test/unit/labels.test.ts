import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { gapBetween, shareInside } from '../../src/core/geometry.ts';
import { cluster } from '../../src/stages/layout/page/boxes.ts';
import { nameOf, parseLabel } from '../../src/stages/layout/captions/labels.ts';
import { overlaid } from '../../src/sources/pdf/text/overlays.ts';

it.each([
  ['Figure 12. Growth', '12', 'Growth'],
  ['FIG 2 Growth', '2', 'Growth'],
  ['Fig.3| Growth', '3', 'Growth'],
  ['Figure-1: Growth', '1', 'Growth'],
  ['Figure 1—Growth', '1', 'Growth'],
  ['F I G U R E 1 2 Growth', '12', 'Growth'],
  ['Figure S1. Growth', 'S1', 'Growth'],
  ['S2 Fig. Growth', 'S2', 'Growth'],
  ['Figure EV3. Growth', 'EV3', 'Growth'],
  ['Figure A.1: Growth', 'A.1', 'Growth'],
  ['Figure 2-1. Growth', '2-1', 'Growth'],
  ['Fig. IV. Growth', 'IV', 'Growth'],
  ['Fig. 2 p53 levels', '2', 'p53 levels'],
  ['Chart 2. Growth', 'Chart 2', 'Growth'],
  ['Figura 1 – Crescimento', '1', 'Crescimento'],
  ['Esquema 2. Síntesis', 'Scheme 2', 'Síntesis'],
  ['Figure 3 : Croissance', '3', 'Croissance'],
  ['Abb. 4 Wachstum', '4', 'Wachstum'],
  ['Рисунок 5 — Рост', '5', 'Рост'],
  ['图6 生长曲线', '6', '生长曲线'],
  ['Figure II.1 : Growth', 'II.1', 'Growth'],
  ['Figure 2.1-1. Growth', '2.1-1', 'Growth'],
  ['圖二 生長曲線', '2', '生長曲線'],
  ['Figure 4-1', '4-1', ''],
  ['Figure 1- 3D view', '1', '3D view'],
  ['eFigure 1. Growth', 'S1', 'Growth'],
  ['Additional file 1: Figure S1. Growth', 'S1', 'Growth'],
  ['Rys. 2. Wzrost', '2', 'Wzrost'],
  ['Gambar 3. Pertumbuhan', '3', 'Pertumbuhan'],
  ['第１図 増殖曲線', '1', '増殖曲線'],
  ['<그림 1> 성장', '1', '성장'],
  ['図7．増殖曲線', '7', '増殖曲線'],
])('reads the label of "%s"', (line, number, rest) => {
  expect(parseLabel(line)).toMatchObject({ kind: 'figure', number, rest, wording: 'caption' });
});

it.each([
  'Figure 2 shows growth',
  'Figure 2B shows growth',
  'Fig. 2(a) shows',
  'Figures 2 and 3 show',
  'Fig. 2), and so',
  '<그림 1>에서 보듯이',
  '図1に示す',
  '图1所示',
])('takes "%s" for a sentence', (line) => expect(parseLabel(line)?.wording).toBe('sentence'));

it.each(['Figurative speech', 'Figure in the text', 'Plates were washed', 'Figure legends'])(
  'finds no label in "%s"',
  (line) => {
    expect(parseLabel(line)).toBeNull();
  },
);

it('names a figure as its paper would', () => {
  expect(['2', 'Scheme 1', 'Extended Data 3'].map(nameOf)).toEqual(['Figure 2', 'Scheme 1', 'Extended Data Figure 3']);
});

it('joins an accent to the letter that it is painted on', () => {
  const accented = (...texts) => overlaid(...texts.map((text) => ({ text, start: 0, end: 5 })), 10);
  expect([accented('´', 'e'), accented('u', '¨'), accented('a', 'b')]).toEqual(['é', 'ü', undefined]);
});

it('clusters boxes so that each is in one cluster and no two clusters are near', async () => {
  const item = fc
    .tuple(fc.nat(200), fc.nat(200), fc.nat(30), fc.nat(30))
    .map(([x, y, w, h]) => ({ box: [x, y, x + w + 1, y + h + 1] }));
  await fc.assert(
    fc.property(fc.array(item, { maxLength: 60, size: 'max' }), (items) => {
      const clusters = cluster(items, 3);
      expect(new Set(clusters.flatMap(({ members }) => members))).toEqual(new Set(items));
      for (const [i, { box, members }] of clusters.entries()) {
        expect(members.every((member) => shareInside(member.box, box) === 1)).toBe(true);
        expect(clusters.slice(0, i).every((other) => gapBetween(other.box, box) > 3)).toBe(true);
      }
    }),
  );
});
