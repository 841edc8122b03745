import type { Crop, Cropped } from '../../crop.ts';
import {
  area,
  boundsOf,
  collide,
  compose,
  intersection,
  invert,
  mapBox,
  mapQuad,
  shareInside,
  TURNS,
  type Box,
  type Matrix,
} from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { Placement, TextLine } from '../../../record/schema.ts';
import type { TextRun } from '../content/content.ts';
import { mayBeScan } from '../content/untyped.ts';
import type { Pdf } from '../open-pdf.ts';
import { pixelGrid } from './pixel-grid.ts';
import { render } from './render.ts';
import { blankOut, pixelsOf } from '../../pictures/canvas.ts';

/** A pixel is paper when no channel is darker than this, which allows for the noise of JPEG. */
const PAPER = 240;

/** Renders a figure upright at the quality of its source. The box that comes back is tight on the ink. */
export function cropFigure(pdf: Pdf, { page, box, rotation, excluded = [] }: Placement): Promise<Cropped> {
  return pdf.withPage(page, async (loaded) => {
    const { content } = loaded;
    const isShown = (bounds: Box): boolean =>
      collide(bounds, box) && !excluded.some((part) => shareInside(bounds, part) > 0.5);
    const runs = content.runs.filter((run) => run.visible && isShown(boundsOf(run.quad)));
    const marks = content.marks.filter((mark) => collide(mark.box, box, 0.01));
    const toTurned = compose(TURNS[rotation], pixelGrid(box, marks, runs.length > 0));
    const [x0, y0, x1, y1] = mapBox(toTurned, box).map(Math.round);
    const toCanvas = shift(toTurned, x0, y0);
    const { context, warnings } = await render(loaded, toCanvas, x1 - x0, y1 - y0);
    blankOut(
      context,
      excluded.map((part) => mapBox(toCanvas, part)),
    );

    const whole = pixelsOf(context);
    const ink = inkBounds(whole);
    const toPixels = shift(toTurned, x0 + ink[0], y0 + ink[1]);
    const pixels = cutInPlace(whole, ink);
    const frame: Box = [0, 0, pixels.width, pixels.height];
    const toRecord = invert(toPixels);
    const pictures = marks
      .filter(({ kind }) => kind === 'picture')
      .map(({ box }) => intersection(mapBox(toPixels, box), frame));
    const crop: Crop = {
      pixels,
      toRecord,
      pdfText: runs.flatMap((run) => textLine(run, toPixels, frame) ?? []),
      pictures: mayBeScan(content) ? null : pictures.filter((box) => area(box) > 0),
      paths: loaded.paths.within(box, toPixels),
    };
    return { crop, box: mapBox(toRecord, frame), warnings };
  });
}

const shift = (matrix: Matrix, x: number, y: number): Matrix => compose([1, 0, 0, 1, -x, -y], matrix);

/** The whole picture when it is blank. */
function inkBounds({ width, height, data }: Pixels): Box {
  const hasInk = (start: number, step: number, count: number): boolean => {
    for (let i = start * 4; count > 0; count--, i += step * 4) {
      if (data[i] < PAPER || data[i + 1] < PAPER || data[i + 2] < PAPER) return true;
    }
    return false;
  };
  let [x0, y0, x1, y1] = [0, 0, width, height];
  while (y0 < y1 && !hasInk(y0 * width, 1, width)) y0++;
  if (y0 === y1) return [0, 0, width, height];
  while (!hasInk((y1 - 1) * width, 1, width)) y1--;
  while (!hasInk(y0 * width + x0, width, y1 - y0)) x0++;
  while (!hasInk(y0 * width + x1 - 1, width, y1 - y0)) x1--;
  return [x0, y0, x1, y1];
}

/** A second buffer would cost as much as the drawing did. */
function cutInPlace({ data, width: stride }: Pixels, [x0, y0, x1, y1]: Box): Pixels {
  const [width, height] = [x1 - x0, y1 - y0];
  for (let y = 0; y < height; y++) {
    const start = ((y0 + y) * stride + x0) * 4;
    data.copyWithin(y * width * 4, start, start + width * 4);
  }
  return { width, height, data: data.subarray(0, width * height * 4) };
}

/** The words of the run that lie in the crop. */
function textLine(run: TextRun, toPixels: Matrix, frame: Box): TextLine | undefined {
  const words = run.words
    .map(({ text, quad }) => ({ text, quad: mapQuad(toPixels, quad) }))
    .filter(({ quad }) => shareInside(boundsOf(quad), frame) > 0.4);
  if (!words.length) return undefined;
  const [first, last] = [words[0].quad, words[words.length - 1].quad];
  return {
    text: words.map(({ text }) => text).join(' '),
    quad: words.length === run.words.length ? mapQuad(toPixels, run.quad) : [first[0], last[1], last[2], first[3]],
    confidence: 1,
    source: 'pdf',
    words,
  };
}
