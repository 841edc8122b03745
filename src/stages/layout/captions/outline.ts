/** The shape of a caption that artwork cuts into: one that starts beside its figure and goes on under it. */
import {
  collide,
  grow,
  height,
  overlapX,
  overlapY,
  shareInside,
  union,
  width,
  type Box,
} from '../../../core/geometry.ts';
import { hullOf, turnBox } from '../page/boxes.ts';
import type { Line, Sheet } from '../page/sheet.ts';
import { DOUBLE_PITCH } from '../page/typography.ts';
import type { CaptionBlock } from './captions.ts';

export interface Outline {
  /** Boxes that cover the lines and none of the artwork. */
  parts: Box[];
  /** The lines that stand beside the artwork, or else the whole caption. */
  beside: Box;
  /** The lines above or under the artwork that cuts in. */
  across: Box[];
}

/** On the page turned as the caption is. */
export function captionOutline({ box, lines, rotation }: CaptionBlock, { marks }: Sheet): Outline {
  const within = marks
    .map((mark) => turnBox(mark.box, 0, rotation))
    .filter((mark) => collide(mark, box) && shareInside(box, mark) < 0.9)
    .filter((mark) => !lines.some((line) => collide(grow(line.box, 0, 2), mark, 0.1)));
  const notch = union(within);
  const level = lines.filter((line) => overlapY(line.box, notch) > 0);
  const beside = level.filter((line) => overlapX(line.box, notch) <= 0);
  const isCutInto = Math.min(width(notch), height(notch)) > DOUBLE_PITCH * lines[0].size && beside.length > 1;
  if (!isCutInto) return { parts: [box], beside: box, across: [] };
  const across = lines.filter((line) => !level.includes(line) && overlapX(line.box, notch) > 0);
  return { parts: stretches(lines, within), beside: hullOf(beside), across: stretches(across, within) };
}

function stretches(lines: Line[], marks: Box[]): Box[] {
  const parts: Box[] = [];
  for (const { box, size } of lines) {
    const last = parts.at(-1);
    const joined = last && union([last, box]);
    // Labels of the artwork may stand nearer than its ink, so a stretch never widens by much.
    const fits = joined && width(joined) < width(last) + 2 * size && !marks.some((mark) => collide(mark, joined));
    if (fits) parts[parts.length - 1] = joined;
    else parts.push(box);
  }
  return parts;
}
