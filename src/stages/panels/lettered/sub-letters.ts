/** Labels that share a letter: A1 and A2, A and A′, or a(i) and a(ii). */
import { boundsOf, height } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { TextLine } from '../../../record/schema.ts';
import { SIZE_TOLERANCE, type Lettering } from './letters.ts';

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi'];
const SERIES = [['', '′', '″', '‴'], [...'123456789'], ROMAN.map((numeral) => `(${numeral})`), ROMAN];
const WEIGHT = 0.9;

/** The search knows only A, B, C…, so those stand in for the `labels`. Empty unless some letter has several. */
export function subLetterings(text: TextLine[]): Lettering[] {
  const lines = Map.groupBy(text, (line) => plain(line.text));
  const tallest = (label: string) =>
    lines
      .get(label)!
      .map(({ quad }) => boundsOf(quad))
      .reduce((a, b) => (height(b) > height(a) ? b : a));
  const labels = [ALPHABET, ALPHABET.map((letter) => letter.toLowerCase())]
    .map((alphabet) => labelsFromA(alphabet, (label) => lines.has(label)))
    .find((found) => found.length <= ALPHABET.length && new Set(found.map(([letter]) => letter)).size < found.length);
  if (!labels) return [];
  const boxes = labels.map(tallest);
  const usual = median(boxes.map(height));
  if (boxes.some((box) => height(box) < SIZE_TOLERANCE * usual)) return [];
  return [
    {
      alphabet: ALPHABET.slice(0, labels.length),
      candidates: boxes.map((box, i) => ({ letter: ALPHABET[i], box, line: box, weight: WEIGHT })),
      labels,
    },
  ];
}

/** For each letter, as far as they run, its longest unbroken series. */
function labelsFromA(alphabet: string[], isPrinted: (label: string) => boolean): string[] {
  const labels: string[] = [];
  for (const letter of alphabet) {
    const runs = SERIES.map((series) => {
      const all = series.map((suffix) => letter + suffix);
      return all.filter((_, i) => all.slice(0, i + 1).every(isPrinted));
    });
    const longest = runs.reduce((a, b) => (b.length > a.length ? b : a));
    if (longest.length === 0) break;
    labels.push(...longest);
  }
  return labels;
}

const plain = (text: string): string =>
  text
    .replace(/\s/g, '')
    .replace(/^\(?([^()]+)\)$/, '$1')
    .replace(/['’]/g, '′')
    .replace(/["”]/g, '′′')
    .replace('′′′', '‴')
    .replace('′′', '″');
