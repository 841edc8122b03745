/** The charts of one panel, with their values. All in the crop's pixels. */
import { type Box, distance } from '../../core/geometry.ts';
import type { Network } from '../../core/network.ts';
import { median } from '../../core/statistics.ts';
import type { Chart } from '../../record/chart.ts';
import { mapChart } from '../../record/charts/places.ts';
import { withValues } from '../../record/charts/values.ts';
import type { TextLine } from '../../record/schema.ts';
import type { Crop } from '../../sources/crop.ts';
import { isColourBar } from './axes/colour-bars.ts';
import { axesAmong, findRuns } from './axes/runs.ts';
import { forestIn } from './forest/frame.ts';
import { withKind } from './kind.ts';
import { readPlot } from './read-plot.ts';
import { footOf, insetsOf } from './seeing/neighbours.ts';
import { findPlots } from './seeing/plots.ts';
import { look } from './seeing/sight.ts';
import { findSpots } from './seeing/spots.ts';
import { textsOf } from './seeing/texts.ts';
import { Drawing } from './vector/drawing.ts';

export async function readCharts(
  crop: Crop,
  panel: Box,
  lines: readonly TextLine[],
  network: Network,
): Promise<Chart[]> {
  const heights = lines.map(({ quad }) => distance(quad[0], quad[3]));
  const sight = await look(crop.pixels, panel, lines.length ? median(heights) : undefined, network);
  const [spots, texts] = [findSpots(sight.fine), textsOf(lines, sight)];
  const numbers = findRuns(texts, spots);
  const runs = axesAmong(numbers).filter((run) => !isColourBar(run, sight));
  const forest = forestIn(texts, spots, runs);
  const areas = forest ? [forest] : findPlots(sight.coarse, runs);
  return areas.map((own) => {
    const others = areas.filter((other) => other !== own).map(({ box }) => box);
    const drawing = crop.paths?.length ? new Drawing(crop.paths, sight.toCrop, own.box) : null;
    const around = { others, foot: footOf(own, areas, texts), insets: insetsOf(own, numbers) };
    return withValues(mapChart(sight.toCrop, readPlot(withKind({ ...own, ...around, sight, spots, texts, drawing }))));
  });
}
