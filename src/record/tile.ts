/** A separate photograph or blot strip in a panel. */
import { z } from 'zod';

const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('x0, y0, x1, y1');

const scaleBar = z.object({
  box,
  text: z.string().nullable().describe('Its length, from the picture or the legend: "10 µm"'),
  metresPerUnit: z.number().positive().nullable().describe("For a unit of the record's coordinates"),
});

export const tileSchema = z.object({
  box,
  rowLabel: z.string().nullable(),
  columnLabel: z.string().nullable(),
  scaleBar: scaleBar.nullable(),
});

export type Tile = z.infer<typeof tileSchema>;
export type ScaleBar = z.infer<typeof scaleBar>;
