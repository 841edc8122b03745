/** Sums `weight` over the items that share a key. */
export function tally<T, K>(
  items: Iterable<T>,
  key: (item: T) => K,
  weight: (item: T) => number = () => 1,
): Map<K, number> {
  const sums = new Map<K, number>();
  for (const item of items) {
    const name = key(item);
    sums.set(name, (sums.get(name) ?? 0) + weight(item));
  }
  return sums;
}

/** The key with the most weight. */
export function commonest<T, K>(items: Iterable<T>, key: (item: T) => K, weight?: (item: T) => number): K | undefined {
  return least(tally(items, key, weight), ([, sum]) => -sum)?.[0];
}

/** The first item of the least cost. An infinite cost rules an item out. */
export function least<T>(items: Iterable<T>, cost: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestCost = Infinity;
  for (const item of items) {
    const itemCost = cost(item);
    if (!(itemCost < bestCost)) continue;
    best = item;
    bestCost = itemCost;
  }
  return best;
}

export function sum<T>(items: readonly T[], value: (item: T) => number): number {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += value(items[i]);
  return total;
}
