/** The three kinds of truth.json, as docs/scoring.md describes them. Each is keyed by file. */
import { readFileSync } from 'node:fs';
import { z } from 'zod';

const box = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const point = z.tuple([z.number(), z.number()]);

const panel = z.object({ box, label: z.string().nullish(), class: z.string(), also: z.array(z.string()).nullish() });

const figure = z.object({
  number: z.string(),
  page: z.int(),
  box: box.optional(),
  caption: z.string().optional(),
  symbols: z.array(z.string()).optional(),
  mentions: z.int().nullish(),
  type: z.string().nullish(),
  panels: z.array(panel).nullish(),
});

const region = z.object({
  quad: z.tuple([point, point, point, point]),
  text: z.string(),
  tags: z.array(z.string()).default([]),
  ignore: z.boolean().default(false),
});

const byFile = <Entry extends z.ZodType>(entry: Entry) => z.record(z.string(), entry);
const papers = byFile(z.object({ figures: z.array(figure) }));
const text = byFile(z.object({ regions: z.array(region) }));
const classes = byFile(z.object({ class: z.string(), kind: z.string().default('paper') }));

export type TrueFigure = z.infer<typeof figure>;
export type TruePanel = z.infer<typeof panel>;
export type TrueRegion = z.infer<typeof region>;
export type PapersTruth = z.infer<typeof papers>;
export type TextTruth = z.infer<typeof text>;
export type ClassesTruth = z.infer<typeof classes>;

export type Truth =
  | { task: 'papers'; files: PapersTruth }
  | { task: 'text'; files: TextTruth }
  | { task: 'classes'; files: ClassesTruth };

export function readTruth(path: string): Truth {
  const json = byFile(z.looseObject({})).parse(JSON.parse(readFileSync(path, 'utf8')));
  const [first = {}] = Object.values(json);
  if ('figures' in first) return { task: 'papers', files: papers.parse(json) };
  if ('regions' in first) return { task: 'text', files: text.parse(json) };
  return { task: 'classes', files: classes.parse(json) };
}
