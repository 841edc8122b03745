/** A chart in the record: what is drawn where, and the values that follow from it. */
import { z } from 'zod';

export const CHART_KINDS = ['bar', 'line', 'scatter', 'box', 'forest'] as const;
/** What a mark may show beside its value. */
export const ENDS = ['low', 'high', 'q1', 'q3', 'min', 'max'] as const;

const at = z.tuple([z.number(), z.number()]);
const place = z.object({ at });
const perEnd = <T extends z.ZodType>(value: T) => {
  const end = value.optional();
  return { low: end, high: end, q1: end, q3: end, min: end, max: end };
};

const tick = z.object({
  at,
  label: z.string().nullable().describe('As it was read'),
  value: z.number().nullable().describe('Null on a category axis, and for a label that the scale does not bear out'),
});

const axis = z.object({
  title: z.string().nullable(),
  unit: z.string().nullable().describe("From the title's brackets, or the ticks' per cent signs"),
  scale: z.enum(['linear', 'log', 'category']).nullable().describe('Null where the axis could not be calibrated'),
  ticks: z.array(tick),
  breaks: z.array(place).optional().describe('Each stretch between breaks has a scale of its own'),
});

const point = z.object({
  x: z.union([z.number(), z.string()]).nullable().describe('The position or category'),
  y: z.number().describe("The value: a box's median, or a stacked segment's own size"),
  ...perEnd(z.number()),
});

const mark = z.object({
  at,
  ...perEnd(place),
  base: place.optional().describe('Where a stacked segment starts'),
  label: z.string().optional().describe("Its category, where that is not the nearest tick's"),
  printed: point.omit({ x: true }).optional().describe('Numbers printed beside it, which outrank its place'),
});

const name = z.string().nullable();
const onSecondAxis = z.literal('y2').optional().describe('Set when it is read against the second value axis');

export const chartSchema = z.object({
  kind: z.enum(CHART_KINDS).describe('A survival curve is a line, and a dot plot a scatter'),
  box: z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('The plot area'),
  source: z.enum(['vector', 'pixels', 'printed']),
  precision: z.number().describe('How far a value may be out, as a share of its axis'),
  horizontal: z.boolean().describe('Whether the values run across'),
  x: axis.describe('Of the positions or categories'),
  y: axis.describe('Of the values'),
  y2: axis.optional(),
  series: z.array(z.object({ name, axis: onSecondAxis, points: z.array(point) })),
  drawn: z
    .array(
      z.object({
        name,
        axis: onSecondAxis,
        marks: z.array(mark),
        doubt: z.string().optional().describe('Why these marks give no values'),
      }),
    )
    .describe("Each series' marks. `series` is worked out from them and the ticks"),
  problems: z.array(z.string()).describe('Why values are missing'),
});

export type Chart = z.infer<typeof chartSchema>;
export type ChartKind = Chart['kind'];
export type ChartAxis = z.infer<typeof axis>;
export type ChartTick = z.infer<typeof tick>;
export type ChartPoint = z.infer<typeof point>;
export type ChartMark = z.infer<typeof mark>;
export type DrawnSeries = Chart['drawn'][number];
export type End = (typeof ENDS)[number];
/** A chart before its values are worked out. */
export type DrawnChart = Omit<Chart, 'series' | 'problems'>;
