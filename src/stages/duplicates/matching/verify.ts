/** Follows a guess outwards from its spot for as long as the pixels agree, and measures the regions that result. */
import { area, grow, height, intersection, mapBox, width, type Box } from '../../../core/geometry.ts';
import { REACH } from '../fingerprint/patches.ts';
import { align, MAX_SAMPLES, type Alignment } from './align.ts';
import { extentOf } from './extent.ts';
import { isPlausible, scalesOf, type Guess } from './guesses.ts';
import { isSpeck, layersOf, likenessOf, significanceOf } from './likeness.ts';
import { plainnessOf } from './plainness.ts';
import { gridOver, shared, type Placing, type Side } from './overlay.ts';
import { matchTones } from './tones.ts';

export interface Measured extends Placing {
  /** Whether the region is all that the two pictures have in common when so laid. */
  isWhole: boolean;
  /** The share of the variance in which the regions differ, once their tones are matched. */
  misfit: number;
  isInverted: boolean;
  significance: number;
  /** What the judge is told. */
  traits: number[];
}

/** The misfit at which a guess is given up: at its spot, further out, in the end, and where only a part fits. */
const WORST = { first: 0.3, wider: 0.4, last: 0.55, part: 0.06 };
/** A misfit that grows so many times in one step marks the end of a part that was copied. */
const JUMP = 2.5;
const GROWTH = 2.5;
/** A region of fewer pixels, in the coarser picture, proves nothing. Nor does a sliver along two edges. */
const MIN_PIXELS = 450;
const MIN_SIDE = 10;

/** A guess with this much support is worth a second look, close to its spot. */
const WELL_SUPPORTED = 70;

/** Aligns a window that reaches so many radii from the guess's spot. */
function alignRound(a: Side, b: Side, { frame, toB }: Guess, reach: number, before?: Alignment): Alignment | undefined {
  const [radiusX, radiusY] = [Math.hypot(frame[0], frame[2]), Math.hypot(frame[1], frame[3])];
  const region = grow([frame[4], frame[5], frame[4], frame[5]], reach * radiusX, reach * radiusY);
  const [samples, worst] = before ? [700, WORST.wider] : [280, WORST.first];
  const step = align(a, b, { region, toB: before?.toB ?? toB }, samples, radiusX / radiusY, worst);
  return step && isPlausible(step.toB) && !liesOnItself(a, b, step) ? step : undefined;
}

/** The alignments of ever larger windows round the guess's spot. */
export function follow(a: Side, b: Side, guess: Guess): { steps: Alignment[]; isWhole: boolean } {
  const steps: Alignment[] = [];
  for (let reach = REACH[guess.view]; ; reach *= GROWTH) {
    const step = alignRound(a, b, guess, reach, steps.at(-1));
    if (!step) return { steps, isWhole: false };
    steps.push(step);
    if (area(step.region) > 0.7 * area(shared(a, b, { ...step, region: a.bounds }))) return { steps, isWhole: true };
  }
}

/** Within one picture, a region that is merely symmetrical or smooth lands on itself. */
function liesOnItself(a: Side, b: Side, { region, toB }: Placing): boolean {
  const landing = mapBox(toB, region);
  return a === b && area(intersection(region, landing)) > 0.3 * Math.max(area(region), area(landing));
}

/** All that the pictures have in common, and then the part that fits best, if one does. Each is measured when it is asked for. */
export function* measure(
  a: Side,
  b: Side,
  guess: Guess,
  { steps, isWhole }: ReturnType<typeof follow>,
): Generator<Measured> {
  const last = steps.at(-1);
  if (last && isWhole) yield* measureRegion(a, b, { ...last, region: a.bounds });
  let part = steps.find((step, i) => steps[i + 1]?.misfit > JUMP * step.misfit) ?? (isWhole ? undefined : last);
  // The first window may already have reached past the edge of a single band.
  if (!(part && part.misfit < WORST.part) && guess.support > WELL_SUPPORTED)
    part = alignRound(a, b, guess, REACH.close);
  if (!part || part.misfit > WORST.part) return;
  yield* measureRegion(a, b, spreadOut(a, b, part));
}

/** Looks further round a part for as long as it keeps growing, so that one copy is not reported in pieces. */
function spreadOut(a: Side, b: Side, part: Placing): Placing {
  const around: Box = grow(part.region, width(part.region), height(part.region));
  const wider = { toB: part.toB, region: extentOf(a, b, part, around) };
  const realigned = area(wider.region) > 1.5 * area(part.region) && align(a, b, wider, 700, 1, WORST.part);
  return realigned && area(realigned.region) > 1.5 * area(part.region) ? spreadOut(a, b, realigned) : wider;
}

function* measureRegion(a: Side, b: Side, start: Placing): Generator<Measured> {
  const { columns, rows } = gridOver({ ...start, region: shared(a, b, start) }, Infinity);
  if (!(columns * rows >= MIN_PIXELS && Math.min(columns, rows) >= MIN_SIDE)) return;
  const placing = align(a, b, start, MAX_SAMPLES, 1, WORST.last);
  if (!placing || !isPlausible(placing.toB) || liesOnItself(a, b, placing)) return;
  const { region, toB } = placing;
  const share = area(region) / area(shared(a, b, { toB, region: a.bounds }));
  const [most, least] = scalesOf(toB);
  const covered = Math.max(area(region) / area(a.bounds), (area(region) * most * least) / area(b.bounds));
  const layers = layersOf(a, b, placing);
  const plainness = plainnessOf(layers);
  const [misfit, misfitBack] = matchTones(layers);
  const likeness = likenessOf(layers);
  if (isSpeck(likeness)) return;
  const traits = [
    -Math.log(misfit + 1e-3),
    -Math.log(misfitBack + 1e-3),
    ...likeness,
    ...plainness,
    Math.log(share),
    Math.log(covered),
    ...oddityOf(placing),
    Number(placing.isInverted),
  ];
  yield {
    region,
    toB,
    isWhole: share > 0.9,
    misfit,
    isInverted: placing.isInverted,
    significance: significanceOf(likeness),
    traits,
  };
}

/** People turn and stretch pictures, but do not shear them. A fit between strangers takes whatever freedom it is given. */
function oddityOf({ toB }: Placing): number[] {
  const [a, b, c, d] = toB;
  const [most, least] = scalesOf(toB);
  const shear = Math.min(Math.abs(a * c + b * d), Math.abs(a * b + c * d)) / (most * least);
  return [Math.log(shear + 0.003), Math.log(most / least), Math.abs(Math.log(most * least)) / 2];
}
