import type { Figure } from '../../src/record/schema.ts';

export type FiguresOf = (file: string) => Figure[];

export interface Score {
  /** Undefined where the truth has nothing to judge by. */
  measures: Record<string, number | undefined>;
  /** What went wrong, keyed by the thing itself so that two runs can be compared. */
  misses: Map<string, string>;
}

export const harmonicMean = (a = 0, b = 0): number => (a && b ? (2 * a * b) / (a + b) : 0);

/** The running mean of outcomes, where true counts as 1. */
export class Mean {
  sum = 0;
  count = 0;

  add(outcome: boolean | number): void {
    this.sum += Number(outcome);
    this.count++;
  }

  get value(): number | undefined {
    return this.count ? this.sum / this.count : undefined;
  }
}

export class F1 {
  right = 0;
  predicted = 0;
  actual = 0;

  get value(): number | undefined {
    return this.predicted || this.actual ? this.right / ((this.predicted + this.actual) / 2) : undefined;
  }
}

/** Makes each named tally the first time it is asked for. */
export class Tallies<Tally extends { value: number | undefined }> {
  readonly byName = new Map<string, Tally>();
  private readonly kind: new () => Tally;

  constructor(kind: new () => Tally) {
    this.kind = kind;
  }

  of(name: string): Tally {
    const tally = this.byName.get(name) ?? new this.kind();
    this.byName.set(name, tally);
    return tally;
  }

  values(prefix = ''): Score['measures'] {
    return Object.fromEntries([...this.byName].map(([name, tally]) => [prefix + name, tally.value]));
  }
}

/** Removes and returns the first item that passes the test. */
export function take<Item>(items: Item[], test: (item: Item) => boolean): Item | undefined {
  const index = items.findIndex(test);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}
