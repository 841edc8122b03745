/** Reads regions: the recogniser first, then other directions and tesseract.js where it is unsure. */
import type { Networks } from '../core/network';
import type { Pixels } from '../core/pixels';
import type { TextLine } from '../core/record';
import type { Reader } from '../core/settings';
import type { Tesseract } from '../core/tesseract';
import { turned } from './band';
import { probabilityOf } from './ctc';
import { isWording, legibility } from './lines';
import { type Recognition, recognise } from './recognise';
import type { Region } from './regions';
import { readWithTesseract } from './tesseract-reader';

export interface TextTools {
  networks: Networks;
  tesseract: Tesseract;
  reader: Reader;
}

// Chosen on validation figures.
const SURE = 0.8;
const SURE_DIRECTION = 0.7;
/** Another direction must read better than the localiser's by this much. */
const TURNING_MARGIN = 0.25;
/** A region shorter than this many heights may also be a lone character on its side. */
const STUBBY = 1.6;
/** Below this the recogniser asks tesseract.js, which is no help with fewer characters than the next. */
const UNSURE = 0.3;
const SHORTEST_FOR_TESSERACT = 4;
const TESSERACT_SURE = 0.8;
/** Tesseract's reading is taken when the recogniser finds it at least this likely beside its own. */
const PLAUSIBLE = 0.02;
/** The localiser's score and the line's legibility must reach this together. */
const LEAST_EVIDENCE = 1.05;

export async function readRegions(pixels: Pixels, regions: Region[], tools: TextTools): Promise<TextLine[]> {
  const lines = await (tools.reader === 'tesseract' ? byTesseract : byRecogniser)(pixels, regions, tools);
  return lines.flatMap((line, i) =>
    line && isWording(line.text) && legibility(line) + regions[i].score >= LEAST_EVIDENCE ? line : [],
  );
}

const confidenceOf = (line: TextLine | null) => line?.confidence ?? 0;
const beats = (other: TextLine | null, line: TextLine | null) => legibility(other) > legibility(line) + TURNING_MARGIN;

/** The other ways to read a region that are worth a try. */
function otherDirections(region: Region, line: TextLine | null): Region[] {
  const isUpright = Math.cos(region.angle) > 0.5;
  if (legibility(line) >= SURE || (isUpright && region.directionScore >= SURE_DIRECTION)) return [];
  const quarters = region.length < STUBBY * region.height && region.directionScore < SURE_DIRECTION ? [1, 2, 3] : [2];
  return quarters
    .map((count) => turned(region, count))
    .filter(({ angle }) => !isUpright || Math.cos(angle) > -0.5 || !line);
}

async function byRecogniser(pixels: Pixels, regions: Region[], { networks, tesseract }: TextTools) {
  const recogniser = networks('recogniser');
  const best = (await recognise(pixels, regions, recogniser)).map((first, i) => ({ ...first, region: regions[i] }));
  const retries = best.flatMap(({ region, line }, i) =>
    otherDirections(region, line).map((other) => ({ ...other, i })),
  );
  for (const [k, retried] of (await recognise(pixels, retries, recogniser)).entries()) {
    const region = retries[k];
    if (beats(retried.line, best[region.i].line)) best[region.i] = { ...retried, region };
  }
  const lines: (TextLine | null)[] = [];
  for (const { region, ...recognition } of best) {
    const { line } = recognition;
    const unsure = line && line.confidence < UNSURE && line.text.length >= SHORTEST_FOR_TESSERACT;
    const second = unsure ? await readWithTesseract(pixels, region, tesseract) : null;
    lines.push(second && isConvincing(second, recognition) ? second : line);
  }
  return lines;
}

function isConvincing(second: TextLine, { line, frames }: Recognition): boolean {
  return second.confidence >= TESSERACT_SURE && probabilityOf(second.text, frames) >= PLAUSIBLE * confidenceOf(line);
}

async function byTesseract(pixels: Pixels, regions: Region[], { tesseract }: TextTools) {
  const lines: (TextLine | null)[] = [];
  for (const region of regions) {
    let line = await readWithTesseract(pixels, region, tesseract);
    for (const other of otherDirections(region, line)) {
      const retried = await readWithTesseract(pixels, other, tesseract);
      if (beats(retried, line)) line = retried;
    }
    lines.push(line);
  }
  return lines;
}
