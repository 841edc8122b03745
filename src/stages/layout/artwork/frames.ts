/** The outlines and tints with which a journal sets off its figures, abstracts and boxes. None of them is artwork. */
import { sum } from '../../../core/collections.ts';
import { area, collide, grow, height, shareInside, width, type Box } from '../../../core/geometry.ts';
import { cluster } from '../page/boxes.ts';
import type { SheetMark } from '../page/sheet.ts';

/** In points. */
const SIZES = {
  /** The shortest side of a frame. */
  side: 18,
  /** The most that a rounded corner takes off a side. */
  corner: 7,
  rule: 4,
  /** From a frame down to the caption under it. */
  captionGap: 18,
};
/** A box is one of text when long paragraphs fill this share of it. */
const TEXT_SHARE = 0.3;

export interface Framing {
  /** The marks that are no part of a frame. */
  marks: SheetMark[];
  frames: Box[];
}

/** `prose` holds the boxes of long paragraphs. */
export function separateFrames(marks: SheetMark[], captions: Box[], prose: Box[]): Framing {
  const holdsProse = (box: Box): boolean =>
    sum(
      prose.filter((text) => holds(box, text)),
      area,
    ) >
    TEXT_SHARE * area(box);
  const isBackdrop = ({ kind, box }: SheetMark): boolean =>
    kind !== 'rule' && (holdsProse(box) || (kind !== 'picture' && captions.some((text) => holds(box, text))));
  const isFrame = (box: Box): boolean =>
    holdsProse(box) || captions.some((text) => shareInside(text, box) > 0.5 || isFlushUnder(text, box));

  const frames = marks.filter(isBackdrop).map(({ box }) => box);
  let kept = marks.filter((mark) => !isBackdrop(mark));
  // Frames that nearly touch are taken for one, and come apart once its rim is gone.
  for (let count = Infinity; kept.length < count;) {
    count = kept.length;
    const sides = kept.filter(({ kind, box }) => kind === 'rule' && longSide(box) > SIZES.side);
    const outlines = cluster(sides, SIZES.corner)
      .map(({ box }) => box)
      .filter(isFrame);
    kept = kept.filter((mark) => !outlines.some((outline) => isOnRim(mark, outline)));
    if (kept.length < count) frames.push(...outlines);
  }
  return { marks: kept, frames };
}

export const holds = (frame: Box, text: Box): boolean => shareInside(text, frame) > 0.9;
const longSide = (box: Box): number => Math.max(width(box), height(box));

/** A journal's frame is as wide as the column, so the caption under it starts where it does. */
function isFlushUnder(caption: Box, frame: Box): boolean {
  const isFlush = Math.abs(caption[0] - frame[0]) < 2 && frame[2] > caption[2] - 2;
  return isFlush && caption[1] > frame[3] && caption[1] - frame[3] < SIZES.captionGap && height(frame) > 2 * SIZES.side;
}

function isOnRim({ kind, box }: SheetMark, frame: Box): boolean {
  return (
    (kind === 'rule' || longSide(box) < 2 * SIZES.corner) &&
    holds(grow(frame, 2), box) &&
    !collide(box, grow(frame, kind === 'rule' ? -SIZES.rule : -SIZES.corner))
  );
}
