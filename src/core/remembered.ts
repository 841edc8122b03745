/** Small things that this browser keeps from one visit to the next. Where its storage is blocked, it keeps none. */
export function remembered<Values>(key: string): Partial<Values> {
  try {
    return JSON.parse(localStorage.getItem(key) ?? '{}') as Partial<Values>;
  } catch {
    return {};
  }
}

export function remember(key: string, values: object): void {
  try {
    localStorage.setItem(key, JSON.stringify(values));
  } catch {
    // They then last for this visit.
  }
}
