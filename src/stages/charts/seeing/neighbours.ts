/** What a plot has to do with the others in its panel. */
import { least } from '../../../core/collections.ts';
import { type Box, containsPoint, grow, width } from '../../../core/geometry.ts';
import { calibrate } from '../axes/calibrate.ts';
import { parseLabels } from '../axes/numbers.ts';
import type { Run } from '../axes/runs.ts';
import type { Framed } from './plots.ts';
import type { Text } from './texts.ts';

/** In working pixels: how far plots in a column may be out of line, and apart. */
const [IN_LINE, APART] = [12, 45];

/** The plot at the foot of a column of plots, whose labels serve for this one too. */
export function footOf(own: Framed, plots: readonly Framed[], texts: readonly Text[]): Framed | undefined {
  const isUnder = ({ box }: Framed) =>
    box[3] > own.box[3] &&
    Math.abs(box[1] - own.box[3]) < APART &&
    Math.abs(box[0] - own.box[0]) < IN_LINE &&
    Math.abs(box[2] - own.box[2]) < 2 * IN_LINE;
  const next = least(plots.filter(isUnder), ({ box }) => box[1]);
  if (!next || own.runs.across) return undefined;
  const between: Box = [own.box[0] + IN_LINE, own.box[3], own.box[2], next.box[1]];
  const isLabelled = texts.filter(({ centre }) => containsPoint(between, centre)).length > 1;
  return isLabelled ? undefined : (footOf(next, plots, texts) ?? next);
}

/** The smaller plots that are set into this one, whose marks are on other scales. */
export function insetsOf({ box, runs: own }: Framed, runs: readonly Run[]): Box[] {
  return runs.flatMap((run) => {
    const values = parseLabels(run.ticks.map(({ text }) => text.text));
    const readings = run.ticks.map(({ place }, i) => ({ place, value: values[i] ?? NaN }));
    const isAxis =
      !run.direction &&
      run !== own.across &&
      readings.length > 3 &&
      calibrate(readings, [])?.readings.length === readings.length;
    const isInside = containsPoint(grow(box, -15), [run.box[0], run.box[3]]) && width(run.box) < 0.7 * width(box);
    return isAxis && isInside ? [[run.box[0] - 4, box[1], run.box[2] + 0.6 * run.pitch, run.box[3]] as Box] : [];
  });
}
