/** How a document sets its body text, and how lines make paragraphs. */
import { commonest, least } from '../../../core/collections.ts';
import { overlapX, width, type Box } from '../../../core/geometry.ts';
import { hullOf, type Rotation } from './boxes.ts';
import type { Line, Sheet } from './sheet.ts';

export interface BodyStyle {
  size: number;
  font: string;
  /** The width of a full line. */
  measure: number;
  /** From one line to the next, in ems. */
  pitch: number;
}

export interface Paragraph {
  lines: Line[];
  /** On the page turned by `rotation`. */
  box: Box;
  rotation: Rotation;
}

/** In ems. Single spacing stays under the first, and double spacing under the second. */
export const SINGLE_PITCH = 1.62;
export const DOUBLE_PITCH = 2.9;
/** Labels in artwork are seldom as long as this, in ems. */
export const PROSE_WIDTH = 14;

export const emsWide = (line: Line): number => width(line.box) / line.size;
export const sameSize = (a: { size: number }, b: { size: number }, tolerance = 0.045): boolean =>
  Math.abs(a.size - b.size) <= tolerance * Math.max(a.size, b.size);
export const isBodyStyle = (line: Line, body: BodyStyle): boolean => sameSize(line, body) && line.font === body.font;

/** In ems. Superscripts raise the top of a line and subscripts lower its foot, so the smaller step is the true one. */
export function pitchOf(upper: Line, lower: Line): number {
  return Math.min(lower.box[1] - upper.box[1], lower.box[3] - upper.box[3]) / Math.max(upper.size, lower.size);
}

export function bodyStyleOf(sheets: Sheet[]): BodyStyle {
  const prose = sheets.flatMap(({ lines }) => lines.filter((line) => emsWide(line) > PROSE_WIDTH));
  // A long list of references can outweigh the body, so larger type and earlier lines count for more.
  const late = new Set(prose.slice(Math.ceil(0.6 * prose.length)));
  const weight = (line: Line): number => width(line.box) * line.size * (late.has(line) ? 0.3 : 1);
  const size = commonest(prose, (line) => Math.round(line.size * 4) / 4, weight) ?? 10;
  const sized = prose.filter((line) => sameSize(line, { size }));
  const pitches = sized.slice(1).map((line, i) => pitchOf(sized[i], line));
  return {
    size,
    font: commonest(sized, (line) => line.font, weight) ?? '',
    measure: commonest(sized, (line) => Math.round(width(line.box) / 10) * 10) ?? Infinity,
    pitch:
      commonest(
        pitches.filter((pitch) => pitch > 0.8 && pitch < DOUBLE_PITCH),
        (pitch) => Math.round(pitch * 20) / 20,
      ) ?? 1.2,
  };
}

/** The nearest line above (-1) or below (1) that shares some of this one's width, within double spacing. */
export function neighbour(line: Line, lines: Line[], direction: 1 | -1): Line | undefined {
  return least(lines, (other) => {
    if (other.rotation !== line.rotation || overlapX(line.box, other.box) <= 0) return Infinity;
    const pitch = direction === 1 ? pitchOf(line, other) : pitchOf(other, line);
    return pitch > 0.5 && pitch < DOUBLE_PITCH ? pitch + Math.abs(other.box[0] - line.box[0]) / 1000 : Infinity;
  });
}

/** The widest step, in ems, between two lines of one paragraph in this line's size. */
export function maxPitch(line: Line, body: BodyStyle): number {
  return Math.max(SINGLE_PITCH, sameSize(line, body, 0.2) ? 1.12 * body.pitch : 0);
}

export function paragraphsOf(lines: Line[], body: BodyStyle): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const [rotation, group] of Map.groupBy(lines, (line) => line.rotation)) {
    const done: Line[][] = [];
    let open: Line[][] = [];
    for (const line of group.sort((a, b) => a.box[1] - b.box[1])) {
      const inReach: Line[][] = [];
      for (const lines of open) (pitchOf(lines[lines.length - 1], line) <= DOUBLE_PITCH ? inReach : done).push(lines);
      open = inReach;
      const above = open.find((lines) => carriesOn(lines[lines.length - 1], line, body));
      if (above) above.push(line);
      else open.push([line]);
    }
    for (const lines of [...done, ...open]) paragraphs.push({ lines, box: hullOf(lines), rotation });
  }
  return paragraphs;
}

function carriesOn(last: Line, line: Line, body: BodyStyle): boolean {
  const pitch = pitchOf(last, line);
  return (
    sameSize(last, line, 0.08) &&
    pitch > 0.5 &&
    pitch <= maxPitch(line, body) &&
    Math.abs(line.box[0] - last.box[0]) < 4 * line.size &&
    overlapX(last.box, line.box) > 0
  );
}
