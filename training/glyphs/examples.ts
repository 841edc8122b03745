/** Usage: node training/glyphs/examples.ts FONT_FOLDER OUT_FOLDER. Writes the features that fit.py learns from. */
import { globSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CLASSES, UNKNOWN } from '../../src/sources/pdf/text/glyphs/alphabet.ts';
import { FEATURE_COUNT, featuresOf } from '../../src/sources/pdf/text/glyphs/features.ts';
import type { Outline } from '../../src/sources/pdf/text/glyphs/outline.ts';
import { distort } from './distort.ts';
import { FAMILIES } from './families.ts';
import { specimensOf } from './specimens.ts';

const [fontFolder, out] = process.argv.slice(2);

let seed = 1;
const random = (): number => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
const anyOf = <T>(items: T[]): T => items[Math.floor(random() * items.length)];

/** Pairs of Latin and Greek letters and signs that symbol fonts swap, and that are hard to tell apart. */
const CONFUSABLE = [...'aαvνtτTkκKyγxχ×pρuυµnηwωeεdδbβBoσ°∘−–-′’lI1'];

/** Accented letters need only be told from signs, and the shapes of no class are many. */
function countOf(text: string): number {
  if (text === UNKNOWN) return 10_000;
  if (CONFUSABLE.includes(text)) return 1800;
  return text.normalize('NFD').length > text.length ? 250 : 700;
}

const files = globSync(join(fontFolder, '**/*.{otf,ttf}')).sort();
const families = FAMILIES.map((family) => {
  const own = files.filter((file) => family.files.test(basename(file)));
  if (!own.length) throw new Error(`No font in ${fontFolder} matches ${family.files}.`);
  return { ...family, specimens: Map.groupBy(own.flatMap(specimensOf), ({ text }) => text) };
});

function* training(text: string): Generator<Outline> {
  const tickets = families.flatMap(({ specimens, weight, isHeldOut }) =>
    Array.from(
      { length: isHeldOut || !specimens.has(text) ? 0 : Math.round(4 * weight) },
      () => specimens.get(text) ?? [],
    ),
  );
  if (!tickets.length) throw new Error(`No font has ${text}.`);
  for (let i = 0; i < countOf(text); i++) {
    const outline = anyOf(anyOf(tickets)).outline();
    if (outline.contours.length) yield distort(text, outline, random);
  }
}

const validation = (text: string): Outline[] =>
  families
    .flatMap(({ specimens, isHeldOut }) => (isHeldOut ? (specimens.get(text) ?? []) : []))
    .map(({ outline }) => outline())
    .filter(({ contours }) => contours.length);

function write(name: string, outlinesOf: (text: string) => Iterable<Outline>): void {
  const rows: Uint8ClampedArray[] = [];
  const labels: number[] = [];
  for (const [label, text] of CLASSES.entries()) {
    for (const outline of outlinesOf(text)) {
      rows.push(new Uint8ClampedArray(featuresOf(outline).map((value) => 255 * value)));
      labels.push(label);
    }
  }
  writeFileSync(join(out, `${name}.bin`), Buffer.concat(rows.map(({ buffer }) => Buffer.from(buffer))));
  writeFileSync(join(out, `${name}.json`), JSON.stringify({ classes: CLASSES, features: FEATURE_COUNT, labels }));
}

mkdirSync(out, { recursive: true });
write('train', training);
write('validation', validation);
