/** Matching is blind to colour. Colour is what tells a channel or a merge from a copy. */
import { compose, invert, mapPoint, type Matrix } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { Picture } from '../fingerprint/picture.ts';

/**
 * The strongest colour in either picture that the other lacks at that place, as a share of the picture's brightest colour.
 * A change of brightness alone gives 0. It takes the peak, since a channel may be a few dots on a shared counterstain.
 */
export const colourChange = (a: Picture, b: Picture, toB: Matrix): number =>
  Math.max(newColour(a, b, toB), newColour(b, a, invert(toB)));

const fromColours = ({ grey, colours }: Picture): Matrix => [
  grey.width / colours.width,
  0,
  0,
  grey.height / colours.height,
  0,
  0,
];

function newColour(own: Picture, other: Picture, toOther: Matrix): number {
  const onto = compose(invert(fromColours(other)), compose(toOther, fromColours(own)));
  const [{ data: p, width }, { data: q, width: columns, height: rows }] = [own.colours, other.colours];
  let [most, brightest] = [0, 1];
  for (let i = 0; i < p.length; i += 4) {
    const [x, y] = mapPoint(onto, [((i / 4) % width) + 0.5, Math.floor(i / 4 / width) + 0.5]).map(Math.floor);
    if (x < 1 || y < 1 || x >= columns - 1 || y >= rows - 1) continue;
    const square = p[i] ** 2 + p[i + 1] ** 2 + p[i + 2] ** 2;
    let aside = square;
    // The nearest in colour of nine pixels, which allows for the coarseness of the copies.
    for (let k = 0; k < 9; k++) {
      const j = 4 * ((y - 1 + Math.floor(k / 3)) * columns + x - 1 + (k % 3));
      const [r, g, b] = [q[j] + 1, q[j + 1] + 1, q[j + 2] + 1];
      aside = Math.min(aside, square - (p[i] * r + p[i + 1] * g + p[i + 2] * b) ** 2 / (r * r + g * g + b * b));
    }
    most = Math.max(most, aside);
    brightest = Math.max(brightest, square);
  }
  return Math.sqrt(most / brightest);
}

/** A second stain takes this share of the colours' variance off the line of the first. Compression takes less. */
const SECOND_STAIN = 0.012;

export function stainsOf({ data }: Pixels): number {
  const count = data.length / 4;
  const [means, products] = [[0, 0, 0], Array<number>(9).fill(0)];
  for (let i = 0; i < data.length; i += 4) {
    for (let k = 0; k < 9; k++) products[k] += (data[i + (k % 3)] * data[i + Math.floor(k / 3)]) / count;
    for (let c = 0; c < 3; c++) means[c] += data[i + c] / count;
  }
  const at = (row: number, column: number): number => products[3 * row + column] - means[row] * means[column];
  // The sum of the principal minors over the trace squared is about the second eigenvalue's share.
  const minors = [0, 1, 2].reduce(
    (sum, c) => sum + at(c, c) * at((c + 1) % 3, (c + 1) % 3) - at(c, (c + 1) % 3) ** 2,
    0,
  );
  return minors > SECOND_STAIN * (at(0, 0) + at(1, 1) + at(2, 2)) ** 2 ? 2 : 1;
}
