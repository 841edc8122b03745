/** Reads regions: once each, and again, in other directions too, where the reading is unsure and the PDF does not bear it out. */
import type { Networks } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { TextLine } from '../../../record/schema.ts';
import type { Localiser, Reader } from '../../settings.ts';
import type { Tesseract } from '../../tesseract.ts';
import { bandOfQuad, coincide, turned } from '../band.ts';
import { decode } from './decode.ts';
import { echoesIn } from './echoes.ts';
import { isWording, legibility, worthOf } from '../lines.ts';
import { recognise, type View } from './recognise.ts';
import { type Region } from '../locating/regions.ts';
import { readWithTesseract } from './tesseract-reader.ts';

export interface TextTools {
  networks: Networks;
  tesseract: Tesseract;
  reader: Reader;
  localiser?: Localiser;
}

// Chosen on validation figures.
const SURE = 0.8;
const SURE_DIRECTION = 0.7;
/** Another direction must read better than the localiser's by this factor. */
const TURNING_MARGIN = 1.2;
/** A region shorter than this many heights may also be a lone character on its side. */
const STUBBY = 1.6;
/** A line below this gets a second look, cut a little taller and drawn wider, which parts narrow letters. */
const SECOND_LOOK = 0.8;
const SECOND_HEIGHT = 1.05;
const SECOND_STRETCH = 1.25;
/** The localiser's score and the line's legibility must reach this together. */
const LEAST_EVIDENCE = 1.2;
/** Many marks look like one character, so a lone or repeated one needs more. */
const LEAST_LONE_EVIDENCE = 1.35;
const LEAST_LONE_LEGIBILITY = 0.6;

export async function readRegions(
  pixels: Pixels,
  regions: Region[],
  tools: TextTools,
  pdfText: TextLine[],
): Promise<TextLine[]> {
  const lines = await (tools.reader === 'tesseract' ? byTesseract : byRecogniser)(pixels, regions, tools, pdfText);
  return lines.flatMap((line, i) => (line && isText(line, regions[i]) ? line : []));
}

function isText(line: TextLine, { score }: Region): boolean {
  const evidence = legibility(line) + score;
  if (new Set(line.text).size > 1) return evidence >= LEAST_EVIDENCE;
  return isWording(line.text) && evidence >= LEAST_LONE_EVIDENCE && legibility(line) >= LEAST_LONE_LEGIBILITY;
}

const beats = (other: TextLine | null, line: TextLine | null) => worthOf(other) > TURNING_MARGIN * worthOf(line);

const isUpright = ({ angle }: Region) => Math.cos(angle) > 0.5;
const isUpsideDown = ({ angle }: Region) => Math.cos(angle) < -0.5;

/** The other ways to read a region that are worth a try. */
function otherDirections(region: Region, line: TextLine | null): Region[] {
  const isDirected = region.directionScore >= SURE_DIRECTION;
  const isRead = legibility(line) >= SURE;
  // Text that reads downwards is rare, and part of an upturned line often reads well, so it is always checked.
  const readsUpwards = Math.sin(region.angle) < 0;
  if (isUpright(region) ? isDirected || isRead : isDirected && isRead && readsUpwards) return [];
  const quarters = region.length < STUBBY * region.height && !isDirected && !isRead ? [1, 2, 3] : [2];
  return quarters.map((count) => turned(region, count)).filter((other) => !isUpsideDown(other));
}

interface Attempt {
  region: Region;
  views: View[];
  line: TextLine | null;
}

async function byRecogniser(pixels: Pixels, regions: Region[], { networks }: TextTools, pdfText: TextLine[]) {
  const recogniser = networks('recogniser');
  const attemptOf = (region: Region, ...views: View[]): Attempt => ({ region, views, line: decode(views) });
  const attempts = (await recognise(pixels, regions, recogniser)).map((view, i) => attemptOf(regions[i], view));

  // Second looks and other directions share one round, since a GPU is slow to answer.
  const open = attempts.filter(
    ({ line, region }) => !pdfText.some(({ text, quad }) => text === line?.text && coincide(bandOfQuad(quad), region)),
  );
  const doubted = open.filter(({ line }) => line && line.confidence < SECOND_LOOK);
  const wider = doubted.map(({ region }) => ({
    ...region,
    height: region.height * SECOND_HEIGHT,
    stretch: SECOND_STRETCH,
  }));
  const turns = open.flatMap((first) => otherDirections(first.region, first.line).map((region) => ({ first, region })));
  const views = await recognise(pixels, [...wider, ...turns.map(({ region }) => region)], recogniser);
  doubted.forEach((first, i) => Object.assign(first, attemptOf(first.region, views[i], ...first.views)));
  turns.forEach(({ first, region }, i) => {
    const other = attemptOf(region, views[wider.length + i]);
    if (beats(other.line, first.line)) Object.assign(first, other);
  });

  const echoOf = echoesIn(attempts.flatMap(({ line }) => line ?? []));
  for (const unsure of doubted) unsure.line = decode(unsure.views, echoOf(unsure.line));
  return attempts.map(({ line }) => line);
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
