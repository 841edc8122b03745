import { CLASS_CODES } from '../../src/record/taxonomy.ts';
import type { Verdict } from './classes.ts';

const CELL = 26;
const MARGIN = 60;

/** An SVG with a row for each true class and a column for each predicted one, shaded by the share of the row. */
export function drawConfusion(verdicts: Verdict[]): string {
  const at = (index: number): number => MARGIN + CELL * index;
  const middle = (index: number): number => at(index + 0.5);
  const parts = CLASS_CODES.flatMap((want, row) => {
    const ofClass = verdicts.filter((verdict) => verdict.want === want);
    const cells = CLASS_CODES.map((got, column) => {
      const count = ofClass.filter((verdict) => verdict.got === got).length;
      const colour = want === got ? '#4477aa' : '#ee7733';
      const opacity = count && 0.15 + (0.6 * count) / ofClass.length;
      return `<rect x="${at(column)}" y="${at(row)}" width="${CELL}" height="${CELL}" stroke="#ddd" fill="${colour}"
        fill-opacity="${opacity}"/><text x="${middle(column)}" y="${middle(row)}">${count || ''}</text>`;
    });
    const rowName = `<text x="${MARGIN - 22}" y="${middle(row)}">${want}</text>`;
    const columnName = `<text transform="translate(${middle(row)} ${MARGIN - 22}) rotate(-90)">${want}</text>`;
    return [...cells, rowName, columnName];
  });
  const side = at(CLASS_CODES.length) + 4;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" style="background:white"
    font-family="sans-serif" font-size="11" text-anchor="middle" dominant-baseline="central">
    <text x="${side / 2}" y="8">Predicted class</text>
    <text transform="translate(8 ${side / 2}) rotate(-90)">True class</text>${parts.join('')}</svg>`;
}
