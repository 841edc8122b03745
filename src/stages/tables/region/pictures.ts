/** Finds the picture that stands for a table. */
import { least } from '../../../core/collections.ts';
import { gapBetween, grow, height, overlapX, shareInside, width, type Box } from '../../../core/geometry.ts';
import { cluster } from '../../layout/page/boxes.ts';
import type { Candidate } from './pairing.ts';

/** In ems: how far from its caption the picture may be, how far apart its parts, and its least width and height. */
const LIMITS = { reach: 5, gap: 2, width: 10, height: 2.5 };
/** A picture with more typed words on it than this is no table of pixels. */
const MAX_WORDS = 3;

/** The art under or over the caption, with the rules among it. */
export function pictureBy({ caption, page: { material } }: Candidate): Box | undefined {
  const { size } = caption.lines[0];
  const marks = [
    ...material.art.map((box) => ({ box, isArt: true })),
    ...material.rules.map((box) => ({ box, isArt: false })),
  ];
  const middle = (caption.box[1] + caption.box[3]) / 2;
  const sides = Map.groupBy(marks, ({ box }) => box[1] + box[3] > 2 * middle).values();
  const pictures = [...sides]
    .flatMap((side) => cluster(side, LIMITS.gap * size))
    .filter(({ members }) => members.some(({ isArt }) => isArt))
    .map(({ box }) => box)
    .filter(
      (box) => width(box) > LIMITS.width * size && height(box) > LIMITS.height * size && overlapX(box, caption.box) > 0,
    )
    .filter((box) => gapBetween(box, caption.box) < LIMITS.reach * size)
    .filter((box) => material.words.filter((word) => shareInside(word.box, box) > 0.9).length <= MAX_WORDS);
  const picture = least(pictures, (box) => gapBetween(box, caption.box) + (box[1] < middle ? size : 0));
  return picture && grow(picture, 1);
}
