/** The lines of a page, gathered into rows and into blocks of one size of type. */
import { commonest } from '../../core/collections.ts';
import { overlapX, overlapY, height, type Box } from '../../core/geometry.ts';
import { hullOf } from '../layout/page/boxes.ts';
import type { Line, Sheet } from '../layout/page/sheet.ts';
import { pitchOf, sameSize } from '../layout/page/typography.ts';

export interface Block {
  rows: Line[];
  box: Box;
  size: number;
}

/** In ems: the widest hole in a row, and how far a block's later lines may stray from the step of its first two. */
const HOLE = 2.2;
const PITCH = { most: 2.45, drift: 0.3 };

/** The upright lines from the top down, mended where an icon or a change of font has broken them. */
export function rowsOf({ lines }: Sheet): Line[] {
  const rows: Line[] = [];
  for (const line of lines.filter(({ rotation, text }) => !rotation && text).sort((a, b) => a.box[0] - b.box[0])) {
    const row = rows.find(
      (row) =>
        overlapY(row.box, line.box) > 0.5 * Math.min(height(row.box), height(line.box)) &&
        Math.abs(line.box[0] - row.box[2]) < (row.text.length > 40 && line.text.length > 40 ? 0.7 : HOLE) * row.size &&
        line.size < 1.1 * row.size &&
        (sameSize(row, line, 0.1) || line.text.length < 12),
    );
    if (!row) rows.push({ ...line });
    else Object.assign(row, { text: `${row.text} ${line.text}`, box: hullOf([row, line]) });
  }
  return rows.sort((a, b) => a.box[1] - b.box[1]);
}

export function blocksOf(rows: Line[], isBreak: (upper: Line, lower: Line) => boolean): Block[] {
  const groups: Line[][] = [];
  for (const row of rows) {
    const group = groups.findLast((group) => {
      const last = group[group.length - 1];
      const pitch = pitchOf(last, row);
      const widest = group.length > 1 ? pitchOf(group[0], group[1]) + PITCH.drift : PITCH.most;
      return (
        sameSize(last, row, 0.03) &&
        overlapX(last.box, row.box) > 0 &&
        pitch > 0.5 &&
        pitch < widest &&
        !isBreak(last, row)
      );
    });
    if (group) group.push(row);
    else groups.push([row]);
  }
  return groups.map((rows) => ({ rows, box: hullOf(rows), size: commonest(rows, ({ size }) => size) ?? 0 }));
}

/** The text around the `i`th line of a page, in the order of painting. */
export const around = ({ lines }: Sheet, i: number, before: number, after: number): string =>
  lines
    .slice(Math.max(0, i - before), i + after + 1)
    .map(({ text }) => text)
    .join(' ');

export const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
