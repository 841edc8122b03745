import { dot } from './vectors.ts';

export interface Neighbour {
  index: number;
  cosine: number;
}

/** The `count` nearest others of each unit-length row, the nearest first. It compares every pair. */
export function nearestNeighbours(
  rows: Float32Array[],
  count: number,
  onProgress?: (share: number) => void,
): Neighbour[][] {
  const lists = rows.map((): Neighbour[] => []);
  const bars = new Float64Array(rows.length).fill(-Infinity);
  const offer = (to: number, index: number, cosine: number): void => {
    const list = lists[to];
    list.splice(list.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { index, cosine });
    if (list.length > count) list.pop();
    if (list.length === count) bars[to] = list[count - 1].cosine;
  };
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < i; j++) {
      const cosine = dot(rows[i], rows[j]);
      if (cosine > bars[i]) offer(i, j, cosine);
      if (cosine > bars[j]) offer(j, i, cosine);
    }
    onProgress?.((i / rows.length) ** 2);
  }
  return lists;
}
