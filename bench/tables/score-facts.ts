/** Scores article facts and tables against the publisher's XML, as docs/scoring.md describes. */
import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import type { Article } from '../../src/record/article.ts';
import { licenceFamily } from '../../src/record/licence.ts';
import { plain } from '../../src/stages/facts/blocks.ts';
import { F1, Mean, Tallies, take, type Score } from '../accuracy/tally.ts';

const fact = z.string().nullish();
const table = z.object({ number: z.string().nullable(), rows: z.array(z.array(z.string().nullable())).nullish() });
export const factsTruth = z.record(
  z.string(),
  z.object({ doi: fact, title: fact, licence: fact, tables: z.array(table).default([]) }),
);

type Cells = z.infer<typeof table>;
export interface Given {
  source?: Partial<Article>;
  tables?: Cells[];
}

const LOOK_ALIKES = { '-': /[‐-―−]/g, '/': /[⁄∕]/g, "'": /[‘’′]/g, '~': /[∼˜]/g, Δ: /∆/g, '*': /∗/g, '': /\s/g };
const SAME_TITLE = 0.95;

/** Characters that look alike count as one, but a power of ten stays apart from its digits. */
const asSeen = (cell: string | null): string =>
  Object.entries(LOOK_ALIKES).reduce(
    (text, [usual, others]) => text.replace(others, usual),
    (cell ?? '').replace(/10(?=[⁻⁰¹²³⁴-⁹])/g, '10^').normalize('NFKC'),
  );

/** Every filled cell with the one before it in its row, and with the one over it in its column. */
function pairsOf(rows: Cells['rows']): string[] {
  const pairs: string[] = [];
  const over: string[] = [];
  for (const row of rows ?? []) {
    let before = '';
    for (const [column, cell] of row.map(asSeen).entries()) {
      if (!cell) continue;
      if (before) pairs.push(`${before}\t${cell}`);
      if (over[column]) pairs.push(`${over[column]}\n${cell}`);
      before = over[column] = cell;
    }
  }
  return pairs;
}

export function scoreFacts(truth: z.infer<typeof factsTruth>, givenFor: (file: string) => Given): Score {
  const [facts, counts] = [new Tallies(Mean), new Tallies(F1)];
  const misses: Score['misses'] = new Map();
  function count(name: string, given: string[], wanted: string[]): number {
    const tally = counts.of(name);
    const spare = [...given];
    const right = wanted.filter((item) => take(spare, (other) => other === item) !== undefined).length;
    Object.assign(tally, {
      right: tally.right + right,
      predicted: tally.predicted + given.length,
      actual: tally.actual + wanted.length,
    });
    return wanted.length - right;
  }

  for (const [file, paper] of Object.entries(truth)) {
    const { source, tables = [] } = givenFor(file);
    const isRight = {
      doi: (given: string, wanted: string) => given.toLowerCase() === wanted.toLowerCase(),
      title: (given: string, wanted: string) =>
        distance(plain(given), plain(wanted)) <= (1 - SAME_TITLE) * Math.max(plain(given).length, plain(wanted).length),
      licence: (given: string, wanted: string) => licenceFamily(given) === licenceFamily(wanted),
    };
    for (const name of ['doi', 'title', 'licence'] as const) {
      if (!source || !paper[name]) continue;
      const right = isRight[name](source[name] ?? '', paper[name]);
      facts.of(name).add(right);
      if (!right) misses.set(`${file} ${name}`, String(source[name]));
    }
    const numbers = (some: Cells[]): string[] => some.flatMap(({ number }) => number ?? []);
    count('tables', numbers(tables), numbers(paper.tables));
    for (const { number, rows } of paper.tables) {
      const given = tables.find((other) => other.number === number);
      const missed = rows ? count('cells', pairsOf(given?.rows), pairsOf(rows)) : 0;
      if (missed || !given)
        misses.set(`${file} table ${number}`, given ? `${missed} pairs of cells missed` : 'not found');
    }
  }
  return { measures: { ...facts.values(), ...counts.values() }, misses };
}
