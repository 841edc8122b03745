/** A plot's grid and frame, which the network now and then takes for lines of data. */
import { chromaOf, type Colour, gapOf, leastChannel, medianColour } from '../../../core/colours.ts';
import { height, type Point, width } from '../../../core/geometry.ts';
import { type Plot, runsOf } from '../plot.ts';
import { colourAt } from '../seeing/sight.ts';

const SAMPLES = 48;
/** Steps of colour: from the paper to a rule, and within one. */
const [RULED, SAME] = [18, 55];

interface Rule {
  place: number;
  colour: Colour;
}

/** Gives a test of whether there is only a rule at a place. */
export function findRules(plot: Plot): (at: Point) => boolean {
  const rules = [0, 1].map((direction) => rulesAcross(plot, direction));
  return (at) =>
    rules.some((own, direction) => {
      const rule = own.find(({ place }) => Math.abs(place - at[direction]) < 2.6);
      if (!rule) return false;
      const colours = [-3, -2, -1, 0, 1, 2, 3].map((by) =>
        colourOn(plot, direction, rule.place + by, at[1 - direction]),
      );
      const paper = medianColour(
        [-5, -4, 4, 5].map((by) => colourOn(plot, direction, rule.place + by, at[1 - direction])),
      );
      const isClear = [0, 6].every((i) => gapOf(colours[i], paper) < SAME);
      return isClear && gapOf(darkest(colours), rule.colour) < SAME;
    });
}

const darkest = (colours: Colour[]) => colours.reduce((a, b) => (leastChannel(b) < leastChannel(a) ? b : a));

const colourOn = ({ sight }: Plot, direction: number, place: number, along: number) =>
  direction ? colourAt(sight, along, place) : colourAt(sight, place, along);

/** Those that lie at a place in `direction`, and run from one side of the plot to the other. */
function rulesAcross(plot: Plot, direction: number): Rule[] {
  const { box, runs } = plot;
  const [from, to] = [box[direction], box[direction + 2]];
  const alongs = Array.from(
    { length: SAMPLES },
    (_, i) => box[1 - direction] + (direction ? width : height)(box) * (0.01 + (0.96 * i) / (SAMPLES - 1)),
  );
  const ruled: number[] = [];
  for (let place = Math.floor(from) - 5.5; place < to + 6; place++) {
    const isThin = (along: number) =>
      [-3, 3].some(
        (by) =>
          leastChannel(colourOn(plot, direction, place + by, along)) -
            leastChannel(colourOn(plot, direction, place, along)) >
          RULED,
      );
    if (
      [2, 12, 24, 36, 45].filter((i) => isThin(alongs[i])).length > 3 &&
      alongs.filter(isThin).length > 0.85 * SAMPLES
    )
      ruled.push(place);
  }
  const rules = runsOf(ruled, Number, 1).map((run) => {
    const colours = alongs.map((along) => darkest(run.map((place) => colourOn(plot, direction, place, along))));
    return { place: (run[0] + run[run.length - 1]) / 2, colour: medianColour(colours) };
  });
  // A series may be level too, but is mostly coloured, and lies on no tick.
  const ticks = runs[direction ? 'up' : 'across']?.ticks ?? [];
  const isGrid = rules.length > 3 && rules.length >= 0.7 * ticks.length;
  return rules.filter(
    ({ place, colour }) =>
      chromaOf(colour) < 40 &&
      (!direction ||
        isGrid ||
        Math.min(place - from, to - place) < 8 ||
        ticks.some((tick) => Math.abs(tick.place - place) < 2)),
  );
}
