/** What `duplicates.json` holds, and what a user says of a pair. */
import { z } from 'zod';
import type { Edit } from './corrections.ts';

const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('x0, y0, x1, y1');
const matrix = z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]);

export const EXPLANATIONS = [
  'same paper',
  'enlarged inset',
  'merged channel',
  'time series',
  'same field',
  'another exposure',
  'declared in the legend',
] as const;

const place = z.object({
  file: z.string(),
  sha256: z.string(),
  page: z.int().min(1),
  box,
  figure: z.string().describe("The figure's id"),
  panel: z.string().nullable().describe("The panel's id"),
});

const judgement = z.object({
  mark: z.enum(['concern', 'fine']).nullable(),
  note: z.string(),
});

const spot = place.pick({ sha256: true, page: true, box: true });
/** Sets a mark or a note. It names its pair by where the regions are, so that it outlasts a new analysis. */
const verdictSchema = judgement.partial().extend({ a: spot, b: spot, when: z.number() });

const pair = z.object({
  a: place,
  b: place,
  transform: z.string().describe('How b differs from a: "mirrored, 1.3 × wider"'),
  matrix: matrix.describe('Maps (x, y) of a to (m0 x + m2 y + m4, m1 x + m3 y + m5) of b'),
  score: z.number().min(0).max(1),
  explanation: z.enum(EXPLANATIONS).nullable().describe('Why the match is expected, if it is'),
  verdict: judgement.optional(),
});

const coverage = z.object({
  file: z.string(),
  figures: z.int(),
  pictures: z.int().describe('The photographs and blot strips that were compared'),
  unchecked: z.array(z.string()).describe('What could not be compared, and why'),
});

export const duplicatesSchema = z.object({ pairs: z.array(pair), files: z.array(coverage) });

export type Duplicates = z.infer<typeof duplicatesSchema>;
export type Pair = z.infer<typeof pair>;
export type Place = z.infer<typeof place>;
export type Coverage = z.infer<typeof coverage>;
export type Judgement = z.infer<typeof judgement>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Explanation = (typeof EXPLANATIONS)[number];

/** A verdict is one of the corrections of the document that holds the pair's second region. */
export const verdictsIn = (corrections: Edit[]): Verdict[] =>
  corrections.flatMap(({ of, set }) => (of === 'pair' && verdictSchema.safeParse(set).data) || []);
