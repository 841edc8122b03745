/** Panels labelled 1, 2, 3 or i, ii, iii. Lanes, steps and compounds are numbered too, so numerals never cut a figure. */
import type { Box } from '../../../core/geometry.ts';
import { liesIn } from '../../../record/panel-text.ts';
import type { TextLine } from '../../../record/schema.ts';

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x', 'xi', 'xii'];
export const NUMERAL_SERIES = [
  Array.from({ length: 26 }, (_, i) => String(i + 1)),
  ROMAN,
  ROMAN.map((numeral) => numeral.toUpperCase()),
];
const LABEL = /^[([]?(\w+)[)\].]?$/;

/** The panels' labels, if each shows just one numeral and together they count from the first. */
export function numberPanels(panels: Box[], text: TextLine[]): (string | null)[] {
  const shown = panels.map((box) =>
    text.filter((line) => liesIn(line, { box })).map((line) => LABEL.exec(line.text)?.[1] ?? ''),
  );
  for (const series of NUMERAL_SERIES) {
    const wanted = series.slice(0, panels.length);
    const labels = shown.map((signs) => signs.filter((sign) => wanted.includes(sign)));
    if (labels.every(({ length }) => length === 1) && new Set(labels.flat()).size === panels.length)
      return labels.flat();
  }
  return panels.map(() => null);
}
