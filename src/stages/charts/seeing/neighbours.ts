/** What a plot has to do with the others in its panel. */
import { least } from '../../../core/collections.ts';
import { type Box, containsPoint, grow, width } from '../../../core/geometry.ts';
import type { TextLine } from '../../../record/schema.ts';
import { calibrate } from '../axes/calibrate.ts';
import { parseLabels } from '../axes/numbers.ts';
import { findRuns, type Run } from '../axes/runs.ts';
import type { Foot, Plot } from '../plot.ts';
import type { Framed } from './plots.ts';
import { type Text, textsOf } from './texts.ts';

/** In working pixels: how far plots in a column may be out of line, and apart. */
const [IN_LINE, APART] = [12, 45];

/** The plot at the foot of a column of plots, whose labels serve for this one too. */
export function footOf(own: Framed, plots: readonly Framed[], texts: Text[]): Foot | undefined {
  const isUnder = ({ box }: Framed) =>
    box[3] > own.box[3] &&
    Math.abs(box[1] - own.box[3]) < APART &&
    Math.abs(box[0] - own.box[0]) < IN_LINE &&
    Math.abs(box[2] - own.box[2]) < 2 * IN_LINE;
  const next = least(plots.filter(isUnder), ({ box }) => box[1]);
  if (!next || own.runs.across) return undefined;
  const between: Box = [own.box[0] + IN_LINE, own.box[3], own.box[2], next.box[1]];
  const isLabelled = texts.filter(({ centre }) => containsPoint(between, centre)).length > 1;
  return isLabelled ? undefined : (footOf(next, plots, texts) ?? { box: next.box, runs: next.runs, texts });
}

/** The same for a curve, where the plots below lie in other panels. They show by their numbers, in line with its own. */
export function footBeyond(
  { kind, box, runs: own, texts, sight, spots }: Plot,
  below: readonly TextLine[],
): Foot | undefined {
  const isLabelled = texts.filter(({ centre: [x, y] }) => x > box[0] + IN_LINE && y > box[3]).length > 1;
  if (kind !== 'line' || own.across || !own.up || isLabelled) return undefined;
  const beyond = textsOf(below, sight);
  const runs = findRuns(beyond, spots).filter(isScale);
  const spans = ({ ticks }: Run) => {
    const [first, last] = [ticks[0].place, ticks[ticks.length - 1].place];
    return first > box[0] - IN_LINE && last < box[2] + IN_LINE && last - first > 0.6 * width(box);
  };
  const across = least(runs, (run) => (!run.direction && spans(run) ? run.line : Infinity));
  const flush = own.up.box[2];
  const column = runs.filter(
    (run) => run.direction && Math.abs(run.box[2] - flush) < 4 && run.box[1] < (across?.line ?? 0),
  );
  let reached = box[3];
  for (const run of column.sort((a, b) => a.box[1] - b.box[1]))
    if (run.box[1] < reached + APART + run.pitch) reached = run.box[3];
  if (!across || !column.length || across.line > reached + APART) return undefined;
  return { box: [box[0], box[3], box[2], across.line], runs: { across }, texts: beyond };
}

function isScale({ ticks }: Run): boolean {
  const values = parseLabels(ticks.map(({ text }) => text.text));
  const readings = ticks.map(({ place }, i) => ({ place, value: values[i] ?? NaN }));
  return calibrate(readings, [])?.readings.length === readings.length;
}

/** The smaller plots that are set into this one, whose marks are on other scales. */
export function insetsOf({ box, runs: own }: Framed, runs: readonly Run[]): Box[] {
  return runs.flatMap((run) => {
    const isAxis = !run.direction && run !== own.across && run.ticks.length > 3 && isScale(run);
    const isInside = containsPoint(grow(box, -15), [run.box[0], run.box[3]]) && width(run.box) < 0.7 * width(box);
    return isAxis && isInside ? [[run.box[0] - 4, box[1], run.box[2] + 0.6 * run.pitch, run.box[3]] as Box] : [];
  });
}
