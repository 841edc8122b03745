/** Lines of text, found in the shapes of a scan without reading them. */
import { commonest, least, sum } from '../../../core/collections.ts';
import { centre, height, overlapY, union, width, type Box } from '../../../core/geometry.ts';
import { median, quantile } from '../../../core/statistics.ts';
import type { Line } from '../page/sheet.ts';
import { sameSize } from '../page/typography.ts';

/** In ems, the widest space within a line, and the widest in a justified one. */
const SPACE = 0.95;
const STRETCHED_SPACE = 3;
/** In ems, the widest step between lines that are surely of one type. */
const TIGHT_PITCH = 1.5;
/** The height of capitals and ascenders, in ems. */
const TALL = 0.7;
/** Sizes measured on lines of one type differ by up to this share. */
const SIZE_NOISE = 0.065;

interface Chain {
  letters: Box[];
  box: Box;
}

export interface InkLine extends Line {
  baseline: number;
  letterCount: number;
  /** The share of its letters that stand on its baseline: most in text, few in the grain of a photograph. */
  evenness: number;
}

export function linesOf(letters: Box[]): InkLine[] {
  const lines = bridge(chain(letters)).map(toLine);
  const worded = lines.filter(({ letterCount }) => letterCount > 4);
  evenSizes(worded);
  snapSizes(worded);
  for (const line of worded)
    line.box = [line.box[0], line.baseline - 0.76 * line.size, line.box[2], line.baseline + 0.22 * line.size];
  return lines;
}

function chain(letters: Box[]): Chain[] {
  const done: Chain[] = [];
  let open: Chain[] = [];
  for (const [i, letter] of [...letters].sort((a, b) => a[0] - b[0]).entries()) {
    const isInReach = ({ box }: Chain): boolean =>
      letter[0] - box[2] < SPACE * Math.max(height(box), 1.3 * height(letter));
    if (i % 64 === 0) {
      done.push(...open.filter(({ box }) => letter[0] - box[2] > 30));
      open = open.filter(({ box }) => letter[0] - box[2] <= 30);
    }
    const line = least(open, (line) => {
      const shared = overlapY(line.box, letter);
      const fits = shared > 0.5 * Math.min(height(letter), height(line.box)) && isInReach(line);
      // A descender that touches the line below would join the two.
      const isTooTall =
        line.letters.length > 3 && height(line.box) + height(letter) - shared > 1.5 * height(line.box) + 1;
      return fits && !isTooTall ? -shared - line.letters.length / 10 : Infinity;
    });
    if (line) extend(line, { letters: [letter], box: letter });
    else open.push({ letters: [letter], box: letter });
  }
  return [...done, ...open];
}

function extend(line: Chain, more: Chain): void {
  line.letters.push(...more.letters);
  line.box = union([line.box, more.box]);
}

/** A wide space differs from the gutter between columns in that the line above or below runs across it. */
function bridge(chains: Chain[]): Chain[] {
  const long = chains.filter(({ letters }) => letters.length > 12);
  const lines: Chain[] = [];
  for (const next of chains.filter(({ box }) => height(box) > 2.5).sort((a, b) => a.box[0] - b.box[0])) {
    const line = lines.find(({ box }) => {
      const [gap, size] = [next.box[0] - box[2], Math.max(height(box), height(next.box))];
      if (gap > STRETCHED_SPACE * size || overlapY(box, next.box) < 0.6 * Math.min(height(box), height(next.box)))
        return false;
      if (height(union([box, next.box])) > 1.35 * size) return false;
      const runsAcross = (other: Chain): boolean =>
        other.box[0] < box[2] &&
        other.box[2] > next.box[0] &&
        Math.abs(centre(other.box)[1] - centre(box)[1]) < 1.7 * size;
      return gap < 0.7 * size || long.some(runsAcross);
    });
    if (line) extend(line, next);
    else lines.push(next);
  }
  return lines;
}

function toLine({ letters, box }: Chain): InkLine {
  const baseline = median(letters.map((letter) => letter[3]));
  const standing = letters.filter((letter) => Math.abs(letter[3] - baseline) < 0.12 * height(box));
  const tallest = quantile(standing.map(height), 0.9);
  const tall = standing.filter((letter) => height(letter) > 0.88 * tallest && height(letter) < 1.1 * tallest);
  const size = sum(tall, height) / tall.length / TALL;
  return {
    ...{ text: '', rotation: 0, size, font: '', firstFont: '' },
    box,
    baseline,
    letterCount: letters.length,
    evenness: standing.length / letters.length,
  };
}

/** One line's letters say little of its size, so lines that follow each other closely all take their median. */
function evenSizes(lines: InkLine[]): void {
  const blocks: InkLine[][] = [];
  for (const line of [...lines].sort((a, b) => a.baseline - b.baseline)) {
    const block = blocks.find((block) => {
      const last = block[block.length - 1];
      const step = (line.baseline - last.baseline) / Math.max(last.size, line.size);
      return (
        step > 0.7 &&
        step < TIGHT_PITCH &&
        sameSize(last, line, 0.25) &&
        Math.abs(last.box[0] - line.box[0]) < 3 * line.size
      );
    });
    if (block) block.push(line);
    else blocks.push([line]);
  }
  for (const block of blocks) {
    const longest = Math.max(...block.map(({ letterCount }) => letterCount));
    const size = median(block.filter(({ letterCount }) => letterCount > longest / 2).map((line) => line.size));
    for (const line of block) line.size = size;
  }
}

/** Gives every line the size of the page's commonest type that it is near to. */
function snapSizes(lines: InkLine[]): void {
  for (let left = lines; left.length;) {
    const size =
      commonest(
        left,
        (line) => Math.round(line.size * 4) / 4,
        (line) => width(line.box),
      ) ?? 0;
    const isNear = (line: Line): boolean => sameSize(line, { size }, SIZE_NOISE) || Math.abs(line.size - size) <= 0.25;
    for (const line of left.filter(isNear)) line.size = size;
    left = left.filter((line) => line.size !== size);
  }
}
