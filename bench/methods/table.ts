import type { Row, Scored } from './comparison.ts';

export const scoredOf = (rows: Row[]): Scored[] => rows.filter((row) => 'measures' in row);
export const measureNames = (rows: Row[]): string[] => Object.keys(scoredOf(rows).at(0)?.measures ?? {});

const twoDigits = (value: number): string => Number(value.toPrecision(2)).toLocaleString('en');

export function markdownTable(rows: Row[]): string {
  const names = measureNames(rows);
  const head = ['Method', ...names.map((name) => `\`${name}\``), 'MB', 'Processor ms'];
  const cellsOf = (row: Row): string[] =>
    'absent' in row
      ? ['its weights are absent']
      : [...names.map((name) => row.measures[name].toFixed(3)), twoDigits(row.megabytes), twoDigits(row.milliseconds)];
  return [head, head.map(() => '---'), ...rows.map((row) => [row.method, ...cellsOf(row)])]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
