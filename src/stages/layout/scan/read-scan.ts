/** Makes a sheet of a page whose text is only pixels. */
import {
  centre,
  compose,
  containsPoint,
  grow,
  height,
  invert,
  mapBox,
  mapPoint,
  boundsOf,
  TURNS,
  type Box,
  type Matrix,
} from '../../../core/geometry.ts';
import { free } from '../../../core/free.ts';
import { toGrey, type Grey } from '../../../core/pixels.ts';
import type { Tools } from '../../stage.ts';
import type { TextRun } from '../../../sources/pdf/content/content.ts';
import type { LoadedPage } from '../../../sources/pdf/load-page.ts';
import { render } from '../../../sources/pdf/drawing/render.ts';
import { pixelsOf } from '../../../sources/pictures/canvas.ts';
import { sheetScale, type Line, type Sheet } from '../page/sheet.ts';
import { emsWide } from '../page/typography.ts';
import { inkOf, lettersOf } from './ink-sheet.ts';
import { orientationOf, type Orientation } from './orientation.ts';
import { readCaptions } from './read-captions.ts';
import { readProse } from './read-prose.ts';

/** Pixels per point: 200 dpi, which is enough to read a caption in 7-point type. */
const SCALE = 200 / 72;
/** The x-height of body text, in points. */
const LETTER_HEIGHT = 4.5;
/** More long lines than any figure has. */
const PROSE = { ems: 18, lines: 12 };
const MIN_SKEW = 0.0015;

export type ScanTools = Pick<Tools, 'tesseract' | 'settings'>;

export interface Scan {
  sheet: Sheet;
  /** With none of these, the page is a picture and no scan. */
  hasCaption: boolean;
  hasTable: boolean;
  hasProse: boolean;
  /** About the pictures that are damaged or left blank. */
  warnings: string[];
}

/** The page's own text serves for all of it, or for only its `prose` where the captions were not found in that. */
export async function readScan(
  page: number,
  loaded: LoadedPage,
  ownText: 'all' | 'prose',
  { tesseract, settings }: ScanTools,
): Promise<Scan> {
  let view = await viewOf(loaded, { turn: 0, skew: 0 });
  const orientation = orientationOf(
    view.letters.filter((box) => Math.max(height(box), box[2] - box[0]) > 3),
    LETTER_HEIGHT,
  );
  if (orientation.turn || Math.abs(orientation.skew) > MIN_SKEW) view = await viewOf(loaded, orientation);

  const { image, letters, toSheet, turn, warnings } = view;
  const ink = inkOf(image, SCALE, letters);
  const lines = withTextLayer(ink.lines, ownText === 'all' ? loaded.content.runs : [], toSheet);
  const sheet: Sheet = {
    page,
    width: image.width / SCALE,
    height: image.height / SCALE,
    ...ink,
    lines,
    isScan: true,
    toPage: invert(toSheet),
    turn,
  };
  const read = async (box: Box): Promise<string> =>
    (await tesseract(cutOut(image, box), 'line')).map(({ text }) => text).join(' ');
  const kinds = await readCaptions(sheet, read);
  if (ownText === 'prose') {
    const [unread, known] = [lines.filter(({ text }) => !text), lines.filter(({ text }) => text)];
    sheet.lines = [...withTextLayer(unread, loaded.content.runs, toSheet), ...known];
  }
  if (settings.scans === 'all') await readProse(sheet, read);
  return {
    sheet,
    hasCaption: kinds.has('figure'),
    hasTable: kinds.has('table'),
    warnings,
    hasProse: lines.filter((line) => emsWide(line) > PROSE.ems).length >= PROSE.lines,
  };
}

async function viewOf(
  loaded: LoadedPage,
  { turn, skew }: Orientation,
): Promise<{ image: Grey; letters: Box[]; toSheet: Matrix; turn: Orientation['turn']; warnings: string[] }> {
  const { content } = loaded;
  const k = sheetScale(content);
  const turned = compose(TURNS[turn], [k, 0, 0, k, 0, 0]);
  const [x0, y0, x1, y1] = mapBox(turned, [0, 0, content.width, content.height]);
  const [cos, sin, x, y] = [Math.cos(skew), Math.sin(skew), (x1 - x0) / 2, (y1 - y0) / 2];
  const toSheet = compose([cos, sin, -sin, cos, x, y], compose([1, 0, 0, 1, -x0 - x, -y0 - y], turned));
  const toPixels = compose([SCALE, 0, 0, SCALE, 0, 0], toSheet);
  const { context, warnings } = await render(loaded, toPixels, Math.ceil(2 * x * SCALE), Math.ceil(2 * y * SCALE));
  const pixels = pixelsOf(context);
  const image = toGrey(pixels);
  free(pixels.data);
  return { image, letters: lettersOf(image, SCALE), toSheet, turn, warnings };
}

/** A text layer has the words and their order, but its sizes and lines are less to be trusted than the ink. */
function withTextLayer(lines: Line[], runs: TextRun[], toSheet: Matrix): Line[] {
  const written = new Set<Line>();
  for (const { text, quad } of runs.flatMap(({ words }) => words)) {
    const middle = mapPoint(toSheet, centre(boundsOf(quad)));
    const line = lines.find(({ box }) => containsPoint(grow(box, 1), middle));
    if (!line) continue;
    line.text += (line.text && ' ') + text;
    written.add(line);
  }
  return [...written, ...lines.filter((line) => !written.has(line)).sort((a, b) => a.box[1] - b.box[1])];
}

/** With the white border that Tesseract wants. */
function cutOut(image: Grey, box: Box): Grey {
  const border = 8;
  const [x0, y0, x1, y1] = grow(box, 1, 0.7).map((edge, i) =>
    Math.min(Math.max(0, Math.round(edge * SCALE)), i % 2 ? image.height : image.width),
  );
  const [width, height] = [x1 - x0 + 2 * border, y1 - y0 + 2 * border];
  const data = new Uint8Array(width * height).fill(255);
  for (let y = y0; y < y1; y++) {
    data.set(image.data.subarray(y * image.width + x0, y * image.width + x1), (y - y0 + border) * width + border);
  }
  return { width, height, data };
}
