import type { ClassLabel } from '../../record/class-label.ts';

/** Okabe and Ito's colours for colour-blind readers, then some of Tol's. */
const PALETTE = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#7b5fd0',
  '#999933',
  '#aa4499',
  '#44aa99',
  '#ddcc77',
  '#a0522d',
];
const GOLDEN_ANGLE = 137.5;

export const colourAt = (place: number): string =>
  PALETTE[place] ?? `hsl(${(place * GOLDEN_ANGLE) % 360} 45% ${place % 2 ? 42 : 66}%)`;

const given = new Map<ClassLabel | null, string>([[null, '#888']]);

/** A class keeps the colour that it is first given, so ask for the commonest first. */
export function colourOf(label: ClassLabel | null): string {
  if (!given.has(label)) given.set(label, colourAt(given.size - 1));
  return given.get(label)!;
}
