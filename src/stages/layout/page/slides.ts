/** What a slide has besides its artwork: a title, the band or backdrop behind that, and bulleted points. */
import { least } from '../../../core/collections.ts';
import { height, overlapY, shareInside, width } from '../../../core/geometry.ts';
import { parseLabel } from '../captions/labels.ts';
import type { Line, Sheet, SheetMark } from './sheet.ts';

/** Shares of the page's height: the least size of a title, and how far down it stands. And of its width, for a band. */
const SLIDE = { title: 0.04, head: 0.25, band: 0.85 };
const BULLET = /^[•▪‣◦➢►❖] /u;

/** Nothing for a page that is no slide. */
export function slideDressing(sheet: Sheet): { lines: Line[]; marks: SheetMark[] } {
  const upright = sheet.width > sheet.height ? sheet.lines.filter(({ rotation }) => !rotation) : [];
  const head = upright.filter(({ box, text }) => box[3] < SLIDE.head * sheet.height && /\p{L}{3}/u.test(text));
  const title = least(head, ({ size }) => -size);
  if (!title || title.size < SLIDE.title * sheet.height) return { lines: [], marks: [] };

  const behind = sheet.marks.filter(
    ({ box }) => width(box) > SLIDE.band * sheet.width && shareInside(title.box, box) > 0.9,
  );
  const hasOtherArt = sheet.marks.some(
    (mark) => !behind.includes(mark) && height(mark.box) > SLIDE.head * sheet.height,
  );
  const edging = sheet.marks.filter(
    ({ box, kind }) => kind === 'block' && (width(box) > sheet.width - 1 || height(box) > sheet.height - 1),
  );
  const bands = behind.filter(({ box }) => box[3] < 1.2 * SLIDE.head * sheet.height);
  const points = upright.filter(({ text }) => BULLET.test(text));
  // Large type over a page of artwork, with no band, point or caption to make it a slide, belongs to the artwork.
  if (!bands.length && !points.length && !upright.some((line) => line !== title && parseLabel(line.text)))
    return { lines: [], marks: [] };
  const titles = head.filter(
    ({ box, size }) => size === title.size || bands.some((band) => overlapY(band.box, box) > 0),
  );
  return { lines: [...titles, ...points], marks: hasOtherArt ? [...behind, ...edging] : bands };
}
