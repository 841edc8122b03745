/** Cuts each training figure as Figlens does, and writes the evidence for each of its parts with the true owner. */
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { area, iou, mapBox, quadOf, shareInside, type Box } from '../../src/core/geometry.ts';
import type { TextLine } from '../../src/record/schema.ts';
import { CANDIDATES, evidenceOf, FEATURES } from '../../src/stages/panels/owners/evidence.ts';
import { contestOf } from '../../src/stages/panels/owners/settle.ts';
import { roughLayout, withAllLetters } from '../../src/stages/panels/rough-layout.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** Every so many letters, one goes unread. */
const UNREAD = 17;
/** Of the parts that the cuts gave to the right panel, small ones are many and alike. One in this many is kept. */
const THINNED = 3;
const SMALL = 300;

interface TruePanel {
  parts: Box[];
  letter: Box | null;
}

const [folder, out] = process.argv.slice(2);
const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
let [letters, rights] = [0, 0];
writeFileSync(out, '');
for (const [number, name] of names.entries()) {
  const truth = JSON.parse(readFileSync(join(folder, name), 'utf8')) as TruePanel[];
  const picture = sharp(join(folder, name.replace('.json', '.jpg'))).ensureAlpha();
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  const pixels = { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
  const text = truth.flatMap(({ letter }, i): TextLine[] =>
    letter && ++letters % UNREAD
      ? [{ text: ALPHABET[i], quad: quadOf(letter), confidence: 1, source: 'pdf', words: [] }]
      : [],
  );
  const caption = truth.map((_, i) => `(${ALPHABET[i]}) Liver.`).join(' ');
  const { toMap, lettered } = roughLayout({ pixels, pictures: null }, { text, caption });
  if (lettered?.panels.length !== truth.length) continue;
  const panels = withAllLetters(lettered.panels, lettered.lettering);
  const trueParts = panels.map(({ letter }) => truth[ALPHABET.indexOf(letter!)]?.parts.map((it) => mapBox(toMap, it)));
  // A panel without a mark can only be told by where it lies.
  const isKnown = panels.every(
    ({ box, mark, isInset }, i) => !isInset && trueParts[i] && (mark ?? trueParts[i].some((it) => iou(it, box) > 0.2)),
  );
  if (!isKnown) continue;

  const { claimants, parts } = contestOf(lettered.scene, panels);
  const { candidates, features } = evidenceOf(lettered.scene.map, parts, claimants);
  const rows = parts.flatMap(({ box, owner }, i) => {
    const holders = [...trueParts.keys()].filter((p) => trueParts[p].some((it) => shareInside(box, it) > 0.7));
    const slot = holders.length === 1 ? candidates[i].indexOf(holders[0]) : -1;
    const isPlain = holders[0] === owner && area(box) < SMALL;
    if (slot < 0 || (isPlain && ++rights % THINNED)) return [];
    const size = CANDIDATES * FEATURES;
    const head = [number, Number(name.startsWith('real')), slot, area(box), isPlain ? THINNED : 1];
    return [...head, ...features.subarray(i * size, (i + 1) * size)];
  });
  appendFileSync(out, new Uint8Array(Float32Array.from(rows).buffer));
}
