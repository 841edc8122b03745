import { sum } from '../../../core/collections.ts';
import { shareInside, type Box } from '../../../core/geometry.ts';
import type { Placement } from '../../../record/schema.ts';
import { ROTATIONS, type Rotation } from '../page/boxes.ts';
import { linesIn, type Line, type Sheet } from '../page/sheet.ts';

/** Artwork is turned when this share of its characters, and this many, run one way. */
const SIDEWAYS = { share: 0.9, characters: 40 };

/** Artwork stands as its caption does, unless nearly all of its own text runs another way. */
export function place(box: Box, captionRotation: Rotation, sheet: Sheet): Placement {
  const lines = linesIn(box, sheet);
  const characters = (lines: Line[]): number => sum(lines, ({ text }) => text.length);
  const enough = Math.max(SIDEWAYS.characters, SIDEWAYS.share * characters(lines));
  const own = ROTATIONS.find((rotation) => characters(lines.filter((line) => line.rotation === rotation)) >= enough);
  // A picture holds text of its own, which is not counted.
  const hasPicture = sheet.marks.some((mark) => mark.kind === 'picture' && shareInside(box, mark.box) > 0.5);
  return { page: sheet.page, box, rotation: hasPicture ? captionRotation : (own ?? captionRotation) };
}
