/** The chart network's outputs, as training/charts/labels.py defines them. */

/** Working pixels to a cell. */
export const [FINE, COARSE] = [2, 4];

/** A high end is the upper one, or the right one where values run across. */
export const SPOTS = [
  'xTick',
  'yTick',
  'marker',
  'barEnd',
  'middle',
  'boxHigh',
  'boxLow',
  'whiskerHigh',
  'whiskerLow',
  'swatch',
  'break',
] as const;
export const RIDGES = { line: SPOTS.length, bar: SPOTS.length + 1 };
export const STYLE_START = SPOTS.length + 2;
export const STYLE_SIZE = 8;
export const FINE_CHANNELS = STYLE_START + STYLE_SIZE;

/** The first channel stands for no plot at all. */
export const AREAS = [
  null,
  { kind: 'bar', horizontal: false },
  { kind: 'bar', horizontal: true },
  { kind: 'line', horizontal: false },
  { kind: 'scatter', horizontal: false },
  { kind: 'box', horizontal: false },
  { kind: 'box', horizontal: true },
  { kind: 'forest', horizontal: true },
] as const;
export const ROLES = ['other', 'xLabel', 'yLabel', 'xTitle', 'yTitle', 'key'] as const;
export const COARSE_CHANNELS = AREAS.length + ROLES.length;

export type SpotKind = (typeof SPOTS)[number];
export type Role = (typeof ROLES)[number];
