/** Scores the locating and reading of text. */
import type { Quad } from '../../src/core/geometry.ts';
import type { TextLine } from '../../src/record/schema.ts';
import { coverage } from './coverage.ts';
import { Localisation } from './localisation.ts';
import { F1, harmonicMean, Mean, take, Tallies, type FiguresOf, type Score } from './tally.ts';
import type { TextTruth, TrueRegion } from './truth.ts';

const SURE = 0.95;

/** A word, or a whole line from a reader that gives no word boxes. */
interface Reading {
  text: string;
  quad: Quad;
  confidence: number;
  /** Its tokens that no true word has claimed yet. */
  unclaimed: string[];
}

export function scoreText(truth: TextTruth, figuresOf: FiguresOf): Score {
  const read = new F1();
  const [means, tags] = [new Tallies(Mean), new Tallies(Mean)];
  const [regionsFound, readingsOnText] = [new Mean(), new Mean()];
  const localisation = new Localisation();
  const misses = new Map<string, string>();

  for (const [file, { regions }] of Object.entries(truth)) {
    const wanted = regions.filter((region) => !region.ignore);
    const lines = figuresOf(file).flatMap((figure) => figure.text);
    const readings = readingsOf(lines, regions);
    localisation.addFigure(wanted.map(quadOf), readings.map(quadOf));
    for (const reading of readings) {
      read.predicted += reading.unclaimed.length;
      readingsOnText.add(coverage(reading.quad, wanted, 0.5) >= 0.5);
    }
    for (const region of wanted) {
      regionsFound.add(coverage(region.quad, readings) >= 0.6);
      const nearby = readings.filter((it) => Math.max(coverage(it.quad, [region]), coverage(region.quad, [it])) >= 0.3);
      for (const token of tokensOf(region.text)) {
        const isRead = nearby.some(({ unclaimed }) => take(unclaimed, (other) => other === token));
        read.actual++;
        read.right += Number(isRead);
        means.of('recall').add(isRead);
        means.of('recallIgnoringSpaces').add(runTogether(nearby).includes(token));
        for (const tag of region.tags) tags.of(tag).add(isRead);
        if (!isRead) misses.set(`${file} "${token}" at ${region.quad[0]}`, `read "${nearby.map(textOf).join(' ')}"`);
      }
      if (region.tags.includes('crop')) means.of('exact').add(runTogether(lines) === runTogether([region]));
    }
    for (const { text, unclaimed } of readings.filter(({ confidence }) => confidence >= SURE)) {
      tokensOf(text).forEach((_, i) => means.of('rightWhenSure').add(i >= unclaimed.length));
    }
  }
  const overall = {
    words: read.actual,
    located: harmonicMean(regionsFound.value, readingsOnText.value),
    read: read.value,
  };
  return {
    measures: { ...overall, ...means.values(), ...localisation.measures(), ...tags.values('recall: ') },
    misses,
  };
}

/** Readings on regions marked `ignore` count neither for nor against. */
function readingsOf(lines: TextLine[], regions: TrueRegion[]): Reading[] {
  const [ignored, wanted] = [regions.filter(({ ignore }) => ignore), regions.filter(({ ignore }) => !ignore)];
  const isExcused = ({ quad }: Reading): boolean => coverage(quad, ignored, 0.3) >= 0.5 && coverage(quad, wanted) < 0.2;
  return lines
    .flatMap(({ words, ...line }) =>
      (words.length > 0 ? words : [line]).map((word) => ({ ...line, ...word, unclaimed: tokensOf(word.text) })),
    )
    .filter((reading) => !isExcused(reading));
}

const quadOf = ({ quad }: { quad: Quad }): Quad => quad;
const textOf = ({ text }: { text: string }): string => text;
const runTogether = (items: { text: string }[]): string => items.map(textOf).flatMap(tokensOf).join('');

/** The words that hold a letter or digit. Marks that look alike in print count as one. */
function tokensOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018\u2019\u2032]/g, "'")
    .replace(/[\u201c\u201d]/g, '"');
  return plain.match(/\S*[\p{L}\p{N}]\S*/gu) ?? [];
}
