/** A page boiled down to lines of text and marks, small enough to keep for every page of a long document. */
import {
  boundsOf,
  height,
  mapQuad,
  overlapY,
  shareInside,
  TURNS,
  union,
  width,
  type Box,
  type Matrix,
} from '../../../core/geometry.ts';
import type { Mark, PageContent, TextRun } from '../../../sources/pdf/content/content.ts';
import { cluster, scaleBox, turnBox, type Rotation } from './boxes.ts';
import { withoutWatermarks } from './watermarks.ts';
import { parseLabel } from '../captions/labels.ts';

export interface Line {
  /** Empty on a scan, until the line is read. */
  text: string;
  /** On the page turned by `rotation`. */
  box: Box;
  /** The clockwise turn that sets it upright. */
  rotation: Rotation;
  size: number;
  font: string;
  firstFont: string;
}

export interface SheetMark {
  /** A `rule` is a block so thin that it is a line. */
  kind: Mark['kind'] | 'rule';
  box: Box;
}

/** Its coordinates are the page's, but that a poster is shrunk to the size of a paper and a scan is set straight. */
export interface Sheet {
  page: number;
  width: number;
  height: number;
  /** In the order in which they are painted, which is nearly always the order of reading. */
  lines: Line[];
  marks: SheetMark[];
  /** A scan's lines have no fonts, and their sizes are estimates. */
  isScan: boolean;
  toPage: Matrix;
  /** The clockwise quarter turn from the page to the sheet. */
  turn: Rotation;
}

/** In points. A page whose long side is outside the range is scaled to A4's, at which the layout's distances hold. */
const LONG_SIDE = { least: 300, most: 1250, usual: 842 };
const RULE_THICKNESS = 3;
/** In ems, the widest gap within a line: between runs painted in turn, and between any others. */
const GAP_IN_TURN = 1.6;
const GAP_OUT_OF_TURN = 0.55;
/** A page with more marks than this has its small ones merged. */
const MANY_MARKS = 400;
const SMALL_MARK = 20;
/** As a share of the page's height. */
const STAMP = 0.06;
const MIN_NUMBERED_LINES = 4;

export const pageBox = ({ box, rotation }: { box: Box; rotation: Rotation }): Box => turnBox(box, rotation, 0);

export const linesIn = (box: Box, { lines }: Sheet): Line[] =>
  lines.filter((line) => shareInside(pageBox(line), box) > 0.5);

export function sheetScale({ width, height }: PageContent): number {
  const side = Math.max(width, height);
  return side < LONG_SIDE.least || side > LONG_SIDE.most ? LONG_SIDE.usual / side : 1;
}

export function toSheet(page: number, content: PageContent): Sheet {
  const scale = sheetScale(content);
  const lines = withoutWatermarks(content).map((run) => toLine(run, scale));
  return {
    page,
    width: content.width * scale,
    height: content.height * scale,
    lines: joinLines(dropLineNumbers(lines, content.height * scale)),
    marks: mergeSmall(content.marks.map((mark) => toSheetMark(mark, scale))),
    isScan: false,
    toPage: [1 / scale, 0, 0, 1 / scale, 0, 0],
    turn: 0,
  };
}

function toLine({ words, quad, angle, size, font, firstFont }: TextRun, scale: number): Line {
  const rotation = ((360 - Math.round(angle / 90) * 90) % 360) as Rotation;
  const text = words.map((word) => word.text).join(' ');
  const box = scaleBox(boundsOf(mapQuad(TURNS[rotation], quad)), scale);
  return { text, box, rotation, size: size * scale, font, firstFont };
}

function toSheetMark(mark: Mark, scale: number): SheetMark {
  const box = scaleBox(mark.box, scale);
  return {
    kind: mark.kind === 'block' && Math.min(width(box), height(box)) <= RULE_THICKNESS ? 'rule' : mark.kind,
    box,
  };
}

/** A manuscript's line numbers rise down the page in even steps, outside all else that is written. */
function dropLineNumbers(lines: Line[], pageHeight: number): Line[] {
  const isNumber = (line: Line): boolean => /^\d{1,4}$/.test(line.text);
  // A preprint server stamps its notice across the whole head of the page.
  const prose = lines.filter((line) => line.text.length > 30 && pageBox(line)[3] > STAMP * pageHeight);
  const [left, , right] = union(prose.map(({ box }) => box));
  const numbers = lines.filter((line) => isNumber(line) && (line.box[2] < left || line.box[0] > right));
  const dropped = new Set<Line>();
  for (const first of numbers) {
    if (dropped.has(first)) continue;
    const column = numbers.filter(({ box }) => Math.abs(box[2] - first.box[2]) < 8).sort((a, b) => a.box[1] - b.box[1]);
    const steps = column.slice(1).map((line, i) => Number(line.text) - Number(column[i].text));
    const even = steps.filter((step) => step === 1 || step === 5).length;
    const enough = steps[0] === 5 ? 1 : MIN_NUMBERED_LINES - 1;
    if (prose.length && even >= Math.max(enough, 0.8 * steps.length)) column.forEach((line) => dropped.add(line));
  }
  return lines.filter((line) => !dropped.has(line));
}

/** Justified text and changes of font break a line into several runs. */
function joinLines(runs: Line[]): Line[] {
  const lines: Line[] = [];
  const rows = new Map<number, Line[]>();
  const rowAt = (row: number): Line[] => rows.get(row) ?? [];
  let last: Line | undefined;
  for (const run of runs) {
    const row = Math.round(run.box[3] / 8);
    const near = rowAt(row - 1).concat(rowAt(row), rowAt(row + 1));
    if (near.some((line) => isOverprint(line, run))) continue;
    const line =
      last && follows(last, run, GAP_IN_TURN) ? last : near.find((line) => follows(line, run, GAP_OUT_OF_TURN));
    if (line) append(line, run);
    else {
      lines.push(run);
      rows.set(row, [...rowAt(row), run]);
    }
    last = line ?? run;
  }
  return lines;
}

function isOverprint(line: Line, run: Line): boolean {
  return (
    Math.abs(line.box[2] - run.box[2]) < 1 && Math.abs(line.box[3] - run.box[3]) < 1 && line.text.endsWith(run.text)
  );
}

function follows(line: Line, run: Line, maxGap: number): boolean {
  const size = Math.min(line.size, run.size);
  const gap = run.box[0] - line.box[2];
  return (
    line.rotation === run.rotation &&
    gap > -0.5 * size &&
    gap < maxGap * size &&
    (gap < size || parseLabel(run.text)?.wording !== 'caption') &&
    overlapY(line.box, run.box) > 0.5 * Math.min(height(line.box), height(run.box)) &&
    Math.max(line.size, run.size) < 1.8 * size
  );
}

function append(line: Line, run: Line): void {
  if (run.text.length > line.text.length) [line.size, line.font] = [run.size, run.font];
  line.text += (run.box[0] - line.box[2] > 0.13 * line.size ? ' ' : '') + run.text;
  line.box = union([line.box, run.box]);
}

function mergeSmall(marks: SheetMark[]): SheetMark[] {
  if (marks.length <= MANY_MARKS) return marks;
  const isSmall = ({ box }: SheetMark): boolean => Math.max(width(box), height(box)) < SMALL_MARK;
  const merged = cluster(marks.filter(isSmall), 2).map(({ box, members }) => {
    const drawn = members.find(({ kind }) => kind === 'picture' || kind === 'drawing');
    return toSheetMark({ kind: drawn?.kind === 'picture' ? 'picture' : drawn ? 'drawing' : 'block', box }, 1);
  });
  return [...marks.filter((mark) => !isSmall(mark)), ...merged];
}
