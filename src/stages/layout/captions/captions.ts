/** Finds the captions of a page: which lines open one, and which lines belong to it. */
import { least } from '../../../core/collections.ts';
import { centre, height, overlapX, overlapY, width, type Box } from '../../../core/geometry.ts';
import { hullOf, turnBox, type Rotation } from '../page/boxes.ts';
import { parseLabel, POINTER, type Label, type Vocabulary } from './labels.ts';
import type { Line, Sheet } from '../page/sheet.ts';
import {
  DOUBLE_PITCH,
  emsWide,
  isBodyStyle,
  maxPitch,
  neighbour,
  pitchOf,
  PROSE_WIDTH,
  sameSize,
  SINGLE_PITCH,
  type BodyStyle,
} from '../page/typography.ts';

/** A caption, or the part of one that stands on one page. */
export interface CaptionBlock {
  label: Label;
  /** In reading order, the label's line first. */
  lines: Line[];
  /** On the page turned by `rotation`. */
  box: Box;
  rotation: Rotation;
}

/** In ems. */
const LIMITS = {
  /** From a label to the words beside it. */
  labelGap: 5,
  /** Between the columns of one caption. */
  gutter: 4.5,
  /** The extra white before a further paragraph of a caption. */
  paragraphGap: 0.9,
};

/** The fewest cells beside a line that make it part of a table. */
const HEAD_CELLS = 3;

const LEADS_ON = /(?:\b(?:in|see|and|of|from|to|also)|[(,;])$/;

/** Whether a caption is a label and no more. */
export const isBare = ({ label, lines }: CaptionBlock): boolean => !label.rest && lines.length === 1;

export const endsSentence = (text: string): boolean => /[.!?。][)\]”’"]?(?:\p{N}[\p{N},⁻–-]*)?$/u.test(text);

export function findCaptions(sheet: Sheet, body: BodyStyle, vocabulary?: Vocabulary): CaptionBlock[] {
  const openers = new Map<Line, Label>();
  for (const line of sheet.lines) {
    const label = parseLabel(line.text, vocabulary);
    if (label && opensCaption(line, label, sheet.lines, body))
      openers.set(line, headsTable(line, sheet) ? { ...label, kind: 'table', number: null } : label);
  }
  const setting = { sheet, body, openers };
  const isEcho = (label: Label, i: number): boolean =>
    POINTER.test(label.rest) &&
    [...openers.values()].slice(0, i).some(({ number }) => number && number === label.number);
  // "Figure 1 continued on next page", under the caption of Figure 1, is no further caption.
  return [...openers]
    .filter(([, label], i) => !isEcho(label, i))
    .map(([line, label]) => {
      const lines = gatherColumns(line, setting);
      return { label, lines, box: hullOf(lines), rotation: line.rotation };
    });
}

export function opensCaption(line: Line, label: Label, lines: Line[], body: BodyStyle): boolean {
  const isBody = isBodyStyle(line, body);
  const standsOut = line.firstFont !== line.font && !isBody;
  if (label.wording === 'sentence' ? !standsOut : label.wording === 'either' && isBody && line.firstFont === line.font)
    return false;
  const above = neighbour(line, lines, -1);
  const isInParagraph =
    above &&
    sameSize(above, line) &&
    pitchOf(above, line) <= (sameSize(line, body) ? 1.15 * body.pitch : SINGLE_PITCH) &&
    Math.abs(above.box[0] - line.box[0]) < 4 * line.size;
  if (!isInParagraph) return true;
  // A legend may close with a sentence such as "Supplementary Figure 7 shows the whole blots."
  if (label.wording === 'sentence' && /^\p{Ll}{3,} /u.test(label.rest) && above.font === line.font) return false;
  if (LEADS_ON.test(above.text) && above.font === line.font && !standsOut) return false;
  if (emsWide(above) <= PROSE_WIDTH || above.box[2] <= line.box[2] - 6 * line.size) return true;
  // A sentence that ends "as shown in Figure 2." may break just before the name.
  return (
    endsSentence(above.text) ||
    /\d$|continued/i.test(above.text) ||
    (standsOut && label.wording === 'caption' && !LEADS_ON.test(above.text))
  );
}

/** The first cell of a table's ruled head may name the figure from which the data come. */
function headsTable(line: Line, { lines, marks }: Sheet): boolean {
  const cells = lines.filter(
    (cell) =>
      cell.box[0] > line.box[2] &&
      Math.abs(cell.box[3] - line.box[3]) < 1 &&
      cell.font === line.font &&
      sameSize(cell, line),
  );
  const isUnderlined = ({ box }: Line): boolean =>
    marks.some(
      (mark) => mark.kind === 'rule' && overlapX(mark.box, box) > 0 && Math.abs(mark.box[1] - box[3]) < 0.7 * line.size,
    );
  return (
    cells.length >= HEAD_CELLS &&
    cells.every((cell) => emsWide(cell) < PROSE_WIDTH && !parseLabel(cell.text) && isUnderlined(cell))
  );
}

export interface Setting {
  sheet: Sheet;
  body: BodyStyle;
  /** The lines that open captions. */
  openers: Map<Line, Label>;
}

/** The lines of a caption from `first` down, and on through the further columns in which it is set. */
export function gatherColumns(first: Line, setting: Setting): Line[] {
  const { sheet, body, openers } = setting;
  const free = sheet.lines.filter((line) => line.rotation === first.rotation && !openers.has(line) && line !== first);
  const lines = gatherColumn(first, free, setting);
  for (let column = lines; ; lines.push(...column)) {
    const [box, last] = [hullOf(column), column[column.length - 1]];
    const top = free.find(
      (line) =>
        line.box[0] > box[2] &&
        line.box[0] - box[2] < LIMITS.gutter * line.size &&
        overlapY(line.box, first.box) > 0.5 * line.size &&
        sameSize(line, last) &&
        !isBodyStyle(line, body) &&
        (emsWide(line) > PROSE_WIDTH || !endsSentence(last.text)),
    );
    const above = top && neighbour(top, sheet.lines, -1);
    if (!top || (above && emsWide(above) > PROSE_WIDTH && pitchOf(above, top) < SINGLE_PITCH)) break;
    column = gatherColumn(top, free, setting);
    // Columns are balanced, so the later ones are never the longer or the wider.
    if (hullOf(column)[3] > box[3] + 1.5 * top.size || width(hullOf(column)) > 1.1 * width(box)) break;
  }
  return lines;
}

function gatherColumn(first: Line, free: Line[], setting: Setting): Line[] {
  const rows = [firstRow(first, free, setting)];
  for (;;) {
    const [box, last] = [hullOf(rows.flat()), widest(rows[rows.length - 1])];
    const below = [...free, ...setting.openers.keys()].filter(
      (line) =>
        line.rotation === first.rotation &&
        overlapX(line.box, box) > 0 &&
        centre(line.box)[1] > last.box[3] - 0.1 * last.size,
    );
    const nearest = least(below, (line) => line.box[3]);
    if (!nearest) break;
    const row = below.filter(
      (line) => overlapY(line.box, nearest.box) > 0.4 * Math.min(height(line.box), height(nearest.box)),
    );
    if (row.some((line) => setting.openers.has(line)) || !belongs(row, rows, setting)) break;
    rows.push(row.sort((a, b) => a.box[0] - b.box[0]));
  }
  return rows.flat();
}

const widest = (row: Line[]): Line => row.reduce((a, b) => (width(b.box) > width(a.box) ? b : a));

/** A tab may part a label from its words, and a symbol that is drawn and not typed leaves a hole in a line. */
function firstRow(first: Line, free: Line[], { openers }: Setting): Line[] {
  const row = [first];
  const level = free.filter((line) => overlapY(line.box, first.box) > 0.5 * Math.min(first.size, line.size));
  const under = neighbour(first, free, 1);
  for (const line of level.sort((a, b) => a.box[0] - b.box[0])) {
    const last = row[row.length - 1];
    const gap = (line.box[0] - last.box[2]) / first.size;
    const isAfterLabel = last === first && openers.get(first)?.rest === '' && gap < LIMITS.labelGap;
    const isWithinMeasure =
      under && sameSize(line, first, 0.3) && pitchOf(first, under) < SINGLE_PITCH && line.box[0] < under.box[2];
    if (gap > -0.5 && (isAfterLabel || isWithinMeasure)) row.push(line);
  }
  return row;
}

function belongs(row: Line[], rows: Line[][], { sheet, body, openers }: Setting): boolean {
  const [line, last] = [widest(row), widest(rows[rows.length - 1])];
  const [box, rowBox] = [hullOf(rows.flat()), hullOf(row)];
  const pitch = pitchOf(last, line);
  const isBareLabel = rows.length === 1 && rows[0].length === 1 && openers.get(last)?.rest === '';
  // Some journals rule a label off from its words.
  if (isRuledOff(box, row, sheet) && !(isBareLabel && emsWide(line) > 2 * PROSE_WIDTH)) return false;
  if (isBareLabel)
    return pitch < DOUBLE_PITCH && (!isBodyStyle(line, body) || pitch < maxPitch(line, body)) && emsWide(line) > 4;

  const pitches = rows.slice(1).map((lower, i) => pitchOf(widest(rows[i]), widest(lower)));
  const isTitle = rows.every((row) => widest(row).font === last.font) && line.font !== last.font;
  const isUnfinished = !endsSentence(rows.flat().at(-1)?.text ?? '') && last.box[2] > rowBox[2] - 8 * line.size;
  const spillsOver = rowBox[0] < box[0] - 2.5 * line.size || rowBox[2] > box[2] + 8 * line.size;
  const isBody = isBodyStyle(line, body);
  const opensPanel = /^\(?[A-Za-z](?:[,–-] ?[A-Za-z]| and [A-Za-z])*\)/.test(row[0].text);

  if (!sameSize(line, last, 0.06) && !sameSize(line, widest(rows.flat()))) {
    // A title may be set larger than the rest, and a short line may be mostly subscripts.
    const isSmaller = line.size < last.size && sameSize(line, last, 0.35);
    const isOdd = isUnfinished || ((isTitle || rows.length === 1) && isSmaller);
    // In a supplement that is all legends, theirs is the body's type.
    const mayBeLegend = !isBody || (isTitle && isSmaller && pitch < 1.15 * body.pitch);
    return isOdd && mayBeLegend && pitch < SINGLE_PITCH + (isTitle ? 0.2 : 0) && line.size < last.size * 1.15;
  }
  // A superscript makes a step seem shorter than the type is high.
  const usual = pitches.length ? Math.max(1, Math.min(...pitches.slice(-2))) : isBody ? body.pitch : 1.35;
  if (pitch <= 1.15 * usual + 0.05) return !(isBody && spillsOver && !isUnfinished && rows.length > 1);
  if (!pitches.length && isUnfinished && emsWide(last) > PROSE_WIDTH) {
    // Double spacing goes on as it starts. A blank line before closer lines parts the caption from the body.
    const next = neighbour(line, sheet.lines, 1);
    const isAfterBlank =
      isBody && pitch > maxPitch(line, body) && (!next || pitchOf(line, next) < 0.85 * pitch) && !opensPanel;
    return pitch < DOUBLE_PITCH && !spillsOver && !isAfterBlank;
  }

  // Journals that set their text in columns give legends a type of their own.
  if (isBody && !opensPanel && !isBodyStyle(last, body) && body.measure < sheet.width / 2) return false;
  const isOwnType = !sameSize(line, body) && emsWide(line) > PROSE_WIDTH;
  const isFurtherParagraph =
    opensPanel || isOwnType || (isTitle && !isBodyStyle(last, body) && emsWide(line) > PROSE_WIDTH);
  const isUneven = isUnfinished && pitch < maxPitch(line, body);
  return (!spillsOver || rows.length === 1) && pitch < usual + LIMITS.paragraphGap && (isFurtherParagraph || isUneven);
}

/** Whether a rule runs between a caption and the next row: one long rule, or the top of each cell of a table. */
function isRuledOff(upper: Box, row: Line[], { marks }: Sheet): boolean {
  const lower = hullOf(row);
  const between = marks
    .filter(({ kind }) => kind !== 'block' || row.length > 1)
    .map(({ box }) => turnBox(box, 0, row[0].rotation))
    .filter((box) => box[1] > upper[3] && box[1] < lower[1] + 1);
  const overhangs = (box: Box, line: Line): boolean => box[0] < line.box[0] && box[2] > line.box[2] + line.size;
  const isLong = (box: Box): boolean =>
    overlapX(box, upper) > 0.8 * width(upper) && overlapX(box, lower) > 0.9 * width(lower) && width(box) > 100;
  return between.some(isLong) || row.every((line) => between.some((box) => overhangs(box, line)));
}
