import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { OperatorList } from '../content/read-content.ts';

const showsThrough = ([key, value]: [string, unknown]): boolean =>
  key === 'BM' ? value !== 'source-over' : key === 'SMask' ? !!value : /^ca$/i.test(key) && value !== 1;

/**
 * For each shape in a knockout group, pdf.js paints several canvases as large as the group. Drawing programs mark whole
 * figures so, but where all is opaque, a shape hides those under it anyway. Such groups are made plain ones.
 */
export function dropIdleKnockouts({ fnArray, argsArray }: OperatorList): void {
  /** For each open group, whether all in it is opaque so far. */
  const isOpaque: boolean[] = [];
  fnArray.forEach((operator, i) => {
    const operand = argsArray[i]?.[0];
    if (operator === OPS.beginGroup) isOpaque.push(true);
    else if (operator === OPS.setGState && (operand as [string, unknown][]).some(showsThrough)) isOpaque.fill(false);
    else if (operator === OPS.endGroup && isOpaque.pop()) (operand as { knockout: boolean }).knockout = false;
  });
}
