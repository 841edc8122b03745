/** Gives series their names. */
import { least } from '../../../core/collections.ts';
import { gapBetween, type Point } from '../../../core/geometry.ts';
import type { Found, Plot } from '../plot.ts';
import { SAME_STYLE, styleGap } from '../seeing/style.ts';
import type { Text } from '../seeing/texts.ts';
import type { KeyEntry } from './key.ts';

/** In working pixels: how far a name that is written beside its line may be from it. */
const DIRECT_REACH = 12;

/** Each entry goes to one series at most, so that the styles differ least in all. */
export function entriesFor(series: readonly Found[], key: readonly KeyEntry[]): (KeyEntry | undefined)[] {
  const unnamed = series.length === key.length ? 100 * SAME_STYLE : 3 * SAME_STYLE;
  const entries = [...key, ...series.map(() => undefined)];
  const cost = (i: number, entry?: KeyEntry) =>
    i >= series.length ? 0 : entry ? styleGap(series[i].style, entry.style) : unnamed;
  for (let changed = true; changed;) {
    changed = false;
    for (let i = 0; i < series.length; i++) {
      for (let k = i + 1; k < entries.length; k++) {
        const saving = cost(i, entries[i]) + cost(k, entries[k]) - cost(i, entries[k]) - cost(k, entries[i]);
        if (saving < 1e-6) continue;
        [entries[i], entries[k]] = [entries[k], entries[i]];
        changed = true;
      }
    }
  }
  return entries.slice(0, series.length);
}

/** Without a key, lines are often named by text that stands beside them. */
export function namesBeside({ texts }: Plot, series: readonly Found[]): (string | null)[] {
  const gapTo = ({ box }: Text, { marks }: Found) => {
    const places = marks.flatMap(({ at }, i) => {
      const [x, y] = marks.at(i + 1)?.at ?? at;
      return [0, 0.25, 0.5, 0.75].map((t): Point => [at[0] + t * (x - at[0]), at[1] + t * (y - at[1])]);
    });
    return Math.min(...places.map((at) => gapBetween(box, [...at, ...at])));
  };
  const notes = texts.filter(
    ({ role, text }) => (role === 'other' || role === 'key') && /^(?!p\s*[<=]).*\p{L}/iu.test(text),
  );
  const names = series.map((one) => {
    const own = notes.filter((note) => gapTo(note, one) < DIRECT_REACH && least(series, (s) => gapTo(note, s)) === one);
    return own.length === 1 ? own[0].text : null;
  });
  return series.length > 1 && names.filter(Boolean).length >= 0.6 * series.length ? names : series.map(() => null);
}
