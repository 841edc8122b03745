/** Takes a key's swatches out of its text: a swatch is often read as a letter, and a row of entries as one line. */
import { type Box, centre, gapBetween, grow, height, overlapX, quadOf, width } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { Plot } from '../plot.ts';
import { type Blot, Ink, INKED } from '../seeing/ink.ts';
import { joinedText, type Text } from '../seeing/texts.ts';

export interface Piece {
  text: Text;
  /** The rectangle just before it. */
  patch?: Box;
}

/** Each plot of a panel looks for its key among all the panel's lines. */
const PATCHES = new WeakMap<Text, Box[]>();

export function partedAtSwatches(plot: Plot, line: Text): Piece[] {
  const isFilled = plot.kind === 'bar' || plot.kind === 'box';
  if (isFilled && !PATCHES.has(line)) PATCHES.set(line, patchesBy(plot, line));
  const patches = isFilled ? PATCHES.get(line)! : [];
  const isSwatch = ({ box, text }: Text) =>
    patches.some((patch) => overlapX(patch, box) > 0.5 * width(box) && text.length < 3) ||
    (/^([^\p{L}\d]{1,3}|-?[oO0ΔAD•x]-?)$/u.test(text) &&
      !(isFilled ? /^[-–]$/ : /^[=<>≤≥]$/).test(text) &&
      plot.spots.swatch.some(({ at, score }) => score > 0.25 && gapBetween(box, [...at, ...at]) < 1));
  const parts: Text[][] = [];
  let last: Text | undefined;
  for (const read of line.words.filter((word) => !isSwatch(word))) {
    const word = clearOf(patches, read);
    const [from, to] = [last?.box[2] ?? 0, word.box[0]];
    const isParted =
      line.words.some((other) => isSwatch(other) && other.centre[0] > from && other.centre[0] < to) ||
      patches.some((patch) => centre(patch)[0] > from && centre(patch)[0] < to);
    if (!last || isParted || to - from > 1.2 * line.height) parts.push([]);
    parts[parts.length - 1].push((last = word));
  }
  const isWhole = parts.length === 1 && parts[0].length === line.words.length && parts[0][0] === line.words[0];
  return (isWhole ? [line] : parts.map(joinedText)).map((text) => ({
    text,
    patch: patches.findLast((patch) => centre(patch)[0] < text.box[0] && patch[2] > text.box[0] - 1.5 * line.height),
  }));
}

/** Without a rectangle that it starts with, and the character that this was read as. */
function clearOf(patches: Box[], word: Text): Text {
  const patch = patches.find((one) => centre(one)[0] > word.box[0] && one[0] < word.box[0] + 0.4 * word.height);
  if (!patch || patch[2] + 2 > word.box[2]) return word;
  const box: Box = [patch[2] + 1, word.box[1], word.box[2], word.box[3]];
  const text = word.text.replace(/^([^\p{L}\d]|[DOoasSE0](?=\p{Lu}(\p{Ll}|$)|\d$)|[as](?=\p{Lu}))/u, '') || word.text;
  return { ...word, box, quad: quadOf(box), text };
}

/** From left to right. */
function patchesBy({ sight }: Plot, { box, height: tall, text, roles }: Text): Box[] {
  if (!/[\p{L}\d]/u.test(text)) return [];
  const ink = new Ink(sight, [box[0] - 5 * tall, box[1] - 0.6 * tall, box[2], box[3] + 0.6 * tall]);
  const lowest = Math.max(0.35 * tall, 4.5 * ink.cellSize);
  const isPatch = (blot: Blot) => {
    const [wide, high] = [width(blot.box), height(blot.box)];
    const isBeside = Math.abs(centre(blot.box)[1] - centre(box)[1]) < 0.35 * tall;
    return (
      isBeside &&
      high > lowest &&
      high < 1.9 * tall &&
      wide > (roles.key > 0.35 ? 0.68 : 0.86) * high &&
      wide < 4 * tall &&
      isRectangle(ink, blot)
    );
  };
  return ink
    .blots()
    .filter((blot) => height(blot.box) > lowest)
    .map((blot) => ink.coreOf(blot))
    .filter(isPatch)
    .map((blot) => blot.box)
    .sort((a, b) => a[0] - b[0]);
}

/** No letter has ink all along its four sides. */
function isRectangle(ink: Ink, { box }: Blot): boolean {
  const quads = new Map([0.5, 0.8, 1.5].map((cells) => [cells, quadOf(grow(box, -cells * ink.cellSize))]));
  return [0, 1, 2, 3].every((side) =>
    [0.5, 1.5].some((cells) => {
      const [[a, b], [ownA, ownB]] = [0.8, cells].map((by) => [quads.get(by)![side], quads.get(by)![(side + 1) % 4]]);
      const depths = [0, 0.15, 0.3, 0.5, 0.7, 0.85, 1].map((share) => {
        const [x, y] = [0, 1].map((i) => (i === side % 2 ? a[i] + share * (b[i] - a[i]) : (ownA[i] + ownB[i]) / 2));
        return ink.depths[ink.cellAt([x, y])];
      });
      return (
        (cells < 1 || height(box) > 8 * ink.cellSize) && Math.min(...depths) > Math.max(INKED / 2, 0.4 * median(depths))
      );
    }),
  );
}
