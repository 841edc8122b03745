/** A colour bar has a row of numbers beside it, as an axis has, and places nothing. */
import { gapOf } from '../../../core/colours.ts';
import { type Box, union } from '../../../core/geometry.ts';
import { colourAt, type Sight } from '../seeing/sight.ts';
import type { Run } from './runs.ts';

const SAMPLES = 24;
/** In working pixels, from the labels. */
const [NEAREST, FURTHEST, WIDEST] = [2, 14, 45];
/** Steps of colour: over the whole bar, and between shades that count as others. */
const [RANGE, SHADE] = [90, 3];

/** The labels and the narrow strip beside them, if it shades smoothly from one colour to another. */
export function colourBarBy({ direction, ticks, box }: Run, sight: Sight): Box | undefined {
  const [from, to] = [ticks[0].place, ticks[ticks.length - 1].place];
  const cross = 1 - direction;
  for (const way of [-1, 1]) {
    const stripAt = (out: number) =>
      Array.from({ length: SAMPLES }, (_, i) => {
        const place = from + ((i + 0.5) / SAMPLES) * (to - from);
        const line = box[way > 0 ? cross + 2 : cross] + way * out;
        return direction ? colourAt(sight, line, place) : colourAt(sight, place, line);
      });
    const isRamp = (out: number) => {
      const strip = stripAt(out);
      const range = Math.max(...strip.map((colour) => gapOf(colour, strip[0])));
      if (range <= RANGE) return false;
      const steps = strip.slice(1).map((colour, i) => gapOf(colour, strip[i]));
      const isEven = stripAt(out + 2).every((colour, i) => gapOf(colour, strip[i]) < 20);
      return isEven && steps.filter((step) => step >= SHADE && step < 0.4 * range).length > 0.7 * steps.length;
    };
    const outs = Array.from({ length: (WIDEST - NEAREST) / 2 }, (_, i) => NEAREST + 2 * i);
    const start = outs.find((out) => out <= FURTHEST && isRamp(out));
    const end = start && outs.find((out) => out > start && !isRamp(out));
    if (end) return union([box, box.map((edge, i) => edge + (i % 2 === cross ? way * (end + 3) : 0)) as Box]);
  }
  return undefined;
}
