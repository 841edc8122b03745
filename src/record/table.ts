/** A table of a paper, with its cells. */
import { z } from 'zod';

const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('x0, y0, x1, y1');
const page = z.int().min(1).describe('Counted from 1');
const rotation = z.literal([0, 90, 180, 270]).describe('The clockwise turn, in degrees, that sets the table upright');
const place = z.int().min(0).describe('Counted from 0');

const span = z.object({ row: place, column: place, rows: z.int().min(1), columns: z.int().min(1) });

export const tableSchema = z.object({
  id: z.string().describe('Unique in the document: "table-1"'),
  number: z.string().nullable().describe('As printed: "1", "S2", "IV"; null if unnumbered'),
  page: page.nullable().describe('Where it starts; null for a table from XML'),
  box: box.nullable().describe('Of its cells on that page, without caption and notes'),
  rotation,
  continued: z.array(z.object({ page, box, rotation })).describe('Its further parts, in order'),
  caption: z
    .object({
      label: z.string().describe('As printed: "Table 2."'),
      text: z.string().describe('Without the label'),
      page: page.nullable(),
      box: box.nullable(),
    })
    .nullable(),
  rows: z
    .array(z.array(z.string()))
    .describe(
      'All of one length. A spanning cell stands at its first row and column, and the places that it covers are ""',
    ),
  headRows: z.int().min(0).describe('How many of the rows are its head'),
  spans: z.array(span).describe('The cells that cover more than one place'),
  notes: z.array(z.string()).describe('The footnotes under it'),
  source: z.enum(['pdf', 'ocr', 'xml']).describe('"ocr" where the cells were read from a picture'),
  edited: z.array(z.string()).optional().describe('The fields that a user has corrected'),
});

export type Table = z.infer<typeof tableSchema>;
export type Span = z.infer<typeof span>;

/** "table-1", "table-s2", or by its place for one without a number. A number that comes again gets a suffix. */
export function withTableIds<T extends Pick<Table, 'number'>>(tables: T[]): (T & { id: string })[] {
  const seen = new Map<string, number>();
  return tables.map((table) => {
    const stem = `table-${table.number?.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-') ?? 'unnumbered'}`;
    const count = (seen.get(stem) ?? 0) + 1;
    seen.set(stem, count);
    return { id: count === 1 ? stem : `${stem}_${count}`, ...table };
  });
}
