/** How little it would mean if a region matched: any two discs, arrows or letters can be laid on each other. */
import type { Layers } from './likeness.ts';

/** How symmetrical the region is each way, how much of it is flat, how sharp and how few its edges are, and how many things it shows. */
export function plainnessOf({ columns, rows, a, b, shown }: Layers): number[] {
  const [first, second] = [a, b].map((layer) => edgesOf(layer, shown, columns, rows));
  const symmetries = [true, false].map((isAcross) => symmetryOf(first, columns, rows, isAcross)).sort((x, y) => x - y);
  return [
    ...symmetries.map((symmetry) => -Math.log(1.02 - Math.max(0, symmetry))),
    Math.max(first.flat, second.flat),
    Math.log(Math.max(first.sharpness, second.sharpness)),
    Math.log(Math.max(first.evenness, second.evenness)),
    Math.log(Math.min(first.intricacy, second.intricacy)),
  ];
}

/** In grey levels per sample. */
const FLAT = 0.7;

function edgesOf(layer: Float32Array, shown: Float32Array, columns: number, rows: number) {
  const [across, down] = [new Float32Array(layer.length), new Float32Array(layer.length)];
  let count = 1, flat = 0, sum = 0.01, squares = 0.01, fourths = 0.01, middleX = 0, middleY = 0, low = 255, high = 0, tones = 0, toneSquares = 0, sumX = 0.01, sumY = 0.01; // prettier-ignore
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1, i = row * columns + 1; column < columns - 1; column++, i++) {
      if (!shown[i]) continue;
      const dx = (across[i] = (layer[i + 1] - layer[i - 1]) / 2);
      const dy = (down[i] = (layer[i + columns] - layer[i - columns]) / 2);
      const square = dx * dx + dy * dy;
      count++;
      tones += layer[i];
      toneSquares += layer[i] * layer[i];
      sumX += Math.abs(dx);
      sumY += Math.abs(dy);
      if (square < FLAT * FLAT) flat++;
      sum += Math.sqrt(square);
      squares += square;
      fourths += square * square;
      middleX += square * column;
      middleY += square * row;
      if (layer[i] < low) low = layer[i];
      if (layer[i] > high) high = layer[i];
    }
  }
  return {
    across,
    down,
    squares,
    middle: [middleX / squares, middleY / squares],
    flat: flat / count,
    sharpness: Math.sqrt(fourths / squares) / (Math.max(0, high - low) + 1),
    evenness: (sum * sum) / (squares * count),
    // Like an outline squared over its area, it counts the bands or cells whatever their size and stretch.
    intricacy: (sumX * sumY) / (toneSquares - (tones * tones) / count + count),
  };
}

/** The correlation of the edges with their own mirror image, about their middle. */
function symmetryOf(
  { across, down, squares, middle }: ReturnType<typeof edgesOf>,
  columns: number,
  rows: number,
  isAcross: boolean,
): number {
  const twice = Math.round(2 * middle[isAcross ? 0 : 1]);
  let sum = 0;
  for (let row = 0; row < rows; row++) {
    const y = isAcross ? row : twice - row;
    if (y < 0 || y >= rows) continue;
    for (let column = 0, i = row * columns; column < columns; column++, i++) {
      const x = isAcross ? twice - column : column;
      if (x >= 0 && x < columns) sum += down[i] * down[y * columns + x] - across[i] * across[y * columns + x];
    }
  }
  return (isAcross ? sum : -sum) / squares;
}
