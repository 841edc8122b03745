/** The rows of a forest plot that print an estimate with its interval. */
import { boundsOf, type Box, centre, height, union } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { TextLine } from '../../../record/schema.ts';
import { runsOf } from '../plot.ts';

const NUMBER = String.raw`(-? ?\d+(?:[.·]\d+)?)`;
const INTERVAL = new RegExp(String.raw`${NUMBER}\s*[([{]\s*${NUMBER}\s*(?:[,;:~]|to|-|\.? )\s*${NUMBER}\s*[)\]}]`);
const COLUMNS = new RegExp(String.raw`(-?\d+\.\d+) (-?\d+\.\d+)(?: | ?[,;-] ?| to )(-?\d+\.\d+)`, 'g');

export interface Estimate {
  y: number;
  low: number;
  high: number;
}

export interface Row {
  /** The middle of its text, down the page. */
  level: number;
  /** Its text, in pieces that wide gaps part. */
  cells: { text: string; box: Box }[];
  estimate?: Estimate;
  /** The size of the last printed digit. */
  step: number;
}

export function rowsOf(lines: readonly Pick<TextLine, 'text' | 'quad'>[]): Row[] {
  const pieces = lines
    .filter(({ quad: [a, b] }) => Math.abs(b[1] - a[1]) < 0.2 * (b[0] - a[0]))
    .map(({ text, quad }) => ({ text: text.replace(/[−–—‒‐]/g, '-'), box: boundsOf(quad) }));
  const size = median(pieces.map(({ box }) => height(box)));
  return runsOf(pieces, ({ box }) => centre(box)[1], 0.4 * size).map((run) => {
    const cells: Row['cells'] = [];
    for (const piece of run.sort((a, b) => a.box[0] - b.box[0])) {
      const last = cells.at(-1);
      if (!last || piece.box[0] - last.box[2] > 0.8 * size) cells.push({ ...piece });
      else Object.assign(last, { text: `${last.text} ${piece.text}`, box: union([last.box, piece.box]) });
    }
    const level = median(run.map(({ box }) => centre(box)[1]));
    return { level, cells, step: 0, ...estimateIn(cells.map(({ text }) => text).join(' ')) };
  });
}

function estimateIn(row: string): Pick<Row, 'estimate' | 'step'> | undefined {
  const text = /\d,\d+\s*[([].*;/.test(row)
    ? row.replace(/(?<=\d),(?=\d)/g, '.')
    : row.replace(/(?<=\d\.) (?=\d+\b(?!\.\d))/g, '');
  const isOrdered = (match: string[]) => Number(match[2]) <= Number(match[1]) && Number(match[1]) <= Number(match[3]);
  const match = INTERVAL.exec(text) ?? [...text.matchAll(COLUMNS)].find(isOrdered);
  if (!match) return undefined;
  const [y, low, high] = match.slice(1).map((number) => Number(number.replace(' ', '').replace('·', '.')));
  return { estimate: { y, low, high }, step: 10 ** -(match[1].split(/[.·]/).at(1)?.length ?? 0) };
}

/** Whether a panel's text alone suggests a forest plot. */
export const printsEstimates = (lines: readonly TextLine[]): boolean =>
  lines.filter(({ text }) => INTERVAL.test(text.replace(/[−–]/g, '-'))).length >= 2;
