/**
 * How usual a character is after the three before it. It is no dictionary, and is weighted lightly, so it settles only
 * what the picture leaves open: I or l, O or 0, c or C. training/text/letter_model.py makes the table.
 */
import table from './letter-model.json' with { type: 'json' };

const COSTS = new Map(Object.entries(table));
const CONTEXT = 3;
// In tenths of a nat.
const BACKING_OFF = 12;
const UNSEEN = 110;
/** Keeps a character that is seen 19 times as clearly as its rival from being overruled. */
const DEAREST = 64;
/** Given back for each character, or leaving one out would always be cheapest. */
const USUAL_COST = 34;
/** Nats of evidence for each tenth of a nat of cost. */
const WEIGHT = 0.045;

const asCounted = (character = ' ') => (character >= '0' && character <= '9' ? '0' : character);

const known = new Map<string, number>();

export function favourOfNext(before: string, next: string): number {
  const run = before.slice(-CONTEXT) + next;
  const favour = known.get(run);
  return favour ?? known.set(run, workOutFavour(before, next)).get(run)!;
}

function workOutFavour(before: string, next: string): number {
  let run = asCounted(next);
  for (let back = 1; back <= CONTEXT && (back === 1 || run[0] !== ' '); back++) run = asCounted(before.at(-back)) + run;
  let dropped = 0;
  while (dropped < run.length && !COSTS.has(run.slice(dropped))) dropped++;
  const cost = (COSTS.get(run.slice(dropped)) ?? UNSEEN) + dropped * BACKING_OFF;
  return Math.exp(WEIGHT * (USUAL_COST - Math.min(cost, DEAREST)));
}

/** Both letters of "vs" have the shape of their capitals. */
const MISREAD_VERSUS = /(?<![^ (])(?:(?:VS|Vs|vS)(?=[.,]|$| )|[vy]s(?=,)|ys(?=\.))[.,]?/;

/** A reading of the same length that the search may have passed over. */
export const withVersus = (text: string): string => text.replace(MISREAD_VERSUS, (word) => 'vs.'.slice(0, word.length));

/** Readings that the table, which cannot see across a space or a word, finds too likely. */
const MISREADINGS: [pattern: RegExp, favour: number][] = [
  // A confidence interval is no chlorine.
  [/9\d ?% \(?Cl\b/, 0.02],
  [MISREAD_VERSUS, 0.002],
  // The ring round a protein's name, in a diagram.
  [/^(?:\([^() ]{3,}|[^() ]{3,}\))$/, 0.1],
  // A Roman numeral.
  [/(?:^|[ (])(?:Il|lI|Ill|IIl|lII|lV|Vl|l)(?=[ ).,]|$)(?<!\d ?l)/, 0.1],
];

export function favourOf(text: string): number {
  const start = MISREADINGS.reduce((product, [pattern, favour]) => product * (pattern.test(text) ? favour : 1), 1);
  return [...`${text} `].reduce((product, next, i) => product * favourOfNext(text.slice(0, i), next), start);
}
