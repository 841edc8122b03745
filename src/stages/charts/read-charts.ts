/** The charts of one panel, with their values. All in the crop's pixels. */
import { type Box, distance, union } from '../../core/geometry.ts';
import type { Network } from '../../core/network.ts';
import { median } from '../../core/statistics.ts';
import type { Chart } from '../../record/chart.ts';
import { mapChart } from '../../record/charts/places.ts';
import { withValues } from '../../record/charts/values.ts';
import type { TextLine } from '../../record/schema.ts';
import type { Crop } from '../../sources/crop.ts';
import { colourBarBy } from './axes/colour-bars.ts';
import { axesAmong, findRuns } from './axes/runs.ts';
import { forestIn } from './forest/frame.ts';
import { withKind } from './kind.ts';
import { readPlot } from './read-plot.ts';
import { footBeyond, footOf, insetsOf } from './seeing/neighbours.ts';
import { findPlots } from './seeing/plots.ts';
import { look } from './seeing/sight.ts';
import { findSpots } from './seeing/spots.ts';
import { textsOf } from './seeing/texts.ts';
import { Drawing } from './vector/drawing.ts';

/** `lines` are the panel's own, and `below` those of the figure that lie under it. */
export async function readCharts(
  crop: Crop,
  panel: Box,
  { lines, below }: Record<'lines' | 'below', readonly TextLine[]>,
  network: Network,
): Promise<Chart[]> {
  const heights = lines.map(({ quad }) => distance(quad[0], quad[3]));
  const sight = await look(crop.pixels, panel, lines.length ? median(heights) : undefined, network);
  const [spots, texts] = [findSpots(sight.fine), textsOf(lines, sight)];
  const numbers = findRuns(texts, spots);
  const colourBars = new Map(numbers.map((run) => [run, colourBarBy(run, sight)]));
  const runs = axesAmong(numbers).filter((run) => !colourBars.get(run));
  const forest = forestIn(texts, spots, runs);
  const areas = forest ? [forest] : findPlots(sight.coarse, runs);
  return areas.map((own) => {
    const others = areas.filter((other) => other !== own).map(({ box }) => box);
    const foreign = [...insetsOf(own, numbers), ...colourBars.values()].filter((box) => box !== undefined);
    const plot = withKind({ ...own, others, foreign, sight, spots, texts, drawing: null });
    const foot = footOf(own, areas, texts) ?? footBeyond(plot, below);
    const region = union([own.box, foot?.box ?? own.box]);
    const drawing = crop.paths?.length ? new Drawing(crop.paths, sight.toCrop, region) : null;
    return withValues(mapChart(sight.toCrop, readPlot({ ...plot, foot, drawing })));
  });
}
