/** The text stage: heatmap, regions, reading, and the PDF's own characters. All in the crop's pixels. */
import type { Crop } from '../../sources/crop.ts';
import { boundsOf, height, mapQuad, type Matrix, type Quad, width } from '../../core/geometry.ts';
import { type Grey, type Pixels, resample } from '../../core/pixels.ts';
import type { TextLine } from '../../record/schema.ts';
import { type Band, turned } from './band.ts';
import { locateAtFullResolution } from './locating/full-resolution.ts';
import { heatmapPicture } from './locating/heatmap.ts';
import { inReadingOrder, withoutRepeats, withoutMarkers } from './lines.ts';
import { locate } from './locating/locate.ts';
import { withPdfText } from './pdf-text.ts';
import { readRegions, type TextTools } from './reading/read.ts';
import { withSuperscripts } from './reading/superscripts.ts';
import type { Region } from './locating/regions.ts';
import { unstack } from './locating/stacks.ts';

export type { TextTools };

/** Makes 5 pt capitals 8 pixels high. A picture file has no points, and is first looked at as it is. */
const WORKING_PIXELS_PER_POINT = 2.2;
/** A picture no thicker than this may be one label, cut too tight for the localiser. */
const LABEL_THICKNESS = 48;
/** A label this many times as tall as it is wide stands on end. */
const STANDING = 1.8;
/** How much of a label's picture may be ink, from top to bottom. */
const LABEL_INKS = [0.65, 0.8, 0.95];
/** Stands in for the localiser's score. */
const LABEL_SCORE = 0.6;

export async function findText(crop: Crop, tools: TextTools): Promise<{ lines: TextLine[]; heatmap: Grey }> {
  const scale = Math.min(1, WORKING_PIXELS_PER_POINT * Math.hypot(crop.toRecord[0], crop.toRecord[1]));
  const mayBeLabel = Math.min(crop.pixels.width, crop.pixels.height) <= LABEL_THICKNESS;
  const { lines, heatmap } = await readPicture(crop.pixels, scale, mayBeLabel, tools, crop.pdfText);
  const merged = await finished(crop.pixels, withPdfText(lines, crop, heatmap), tools);
  return { lines: merged, heatmap: heatmapPicture(heatmap) };
}

/** Reads what a user has outlined, however loosely, as one line. */
export async function readLine(pixels: Pixels, quad: Quad, tools: TextTools): Promise<TextLine | null> {
  const box = boundsOf(quad);
  const [wide, tall] = [Math.round(width(box)), Math.round(height(box))];
  if (wide < 2 || tall < 2) return null;
  const part = resample(pixels, box, wide, tall);
  const lines = await finished(part, (await readPicture(part, 1, true, tools, [])).lines, tools);
  if (lines.length === 0) return null;
  const back: Matrix = [1, 0, 0, 1, box[0], box[1]];
  return {
    text: lines.map(({ text }) => text).join(' '),
    quad,
    confidence: Math.min(...lines.map(({ confidence }) => confidence)),
    source: 'ocr',
    words: lines.flatMap(({ words }) => words).map((word) => ({ ...word, quad: mapQuad(back, word.quad) })),
  };
}

async function readPicture(pixels: Pixels, scale: number, mayBeLabel: boolean, tools: TextTools, pdfText: TextLine[]) {
  const isPublished = tools.localiser === 'full-resolution';
  const { regions, heatmap } = await (isPublished
    ? locateAtFullResolution(pixels, tools.networks('full-resolution-localiser'))
    : locate(pixels, scale, tools.networks('localiser')));
  const first = await readRegions(pixels, mayBeLabel ? [...regions, ...wholesOf(pixels)] : regions, tools, pdfText);
  const rows = isPublished ? [] : await unstack(pixels, { regions, scale, lines: first }, tools.networks('localiser'));
  const lines = withoutRepeats([...first, ...(await readRegions(pixels, rows, tools, pdfText))]);
  return { lines: mayBeLabel ? lines : withoutMarkers(lines), heatmap };
}

const finished = async (pixels: Pixels, lines: TextLine[], { reader, networks }: TextTools): Promise<TextLine[]> =>
  inReadingOrder(reader === 'tesseract' ? lines : await withSuperscripts(pixels, lines, networks('recogniser')));

/** The ways to take a whole picture for one line. */
function wholesOf({ width, height }: Pixels): Region[] {
  const level: Band = { centre: [width / 2, height / 2], length: width, height, angle: 0 };
  const band = height > STANDING * width ? turned(level, -1) : level;
  return LABEL_INKS.map((ink) => ({ ...band, height: ink * band.height, score: LABEL_SCORE, directionScore: 0 }));
}
