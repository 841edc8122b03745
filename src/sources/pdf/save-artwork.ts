/** A figure or a panel as a picture file, drawn afresh from the PDF. */
import { downloaded } from '../../core/errors.ts';
import { collide, compose, mapBox, TURNS } from '../../core/geometry.ts';
import type { Placement } from '../../record/schema.ts';
import { blankOut } from '../pictures/canvas.ts';
import { withResolution } from '../pictures/png-resolution.ts';
import type { ArtworkForm, SavedArtwork } from '../crop.ts';
import { gridAt, sharpestPicture, VECTOR_SCALE } from './drawing/pixel-grid.ts';
import { render } from './drawing/render.ts';
import type { LoadedPage } from './load-page.ts';
import type { OpenOptions, Pdf } from './open-pdf.ts';

const POINTS_PER_INCH = 72;

export async function saveArtwork(
  { pdf, file, options }: { pdf: Pdf; file: Blob; options: OpenOptions },
  placement: Placement,
  form: ArtworkForm,
): Promise<SavedArtwork> {
  const drawFrom = (from: Pdf) => from.withPage(placement.page, (page) => draw(page, placement, form));
  if (form === 'vector') {
    const { traceToSvg } = await downloaded(import('./svg/trace-pdf.ts'));
    return { picture: await traceToSvg(await file.arrayBuffer(), options, drawFrom) };
  }
  const { canvas, scale, isReduced } = await drawFrom(pdf);
  const dpi = scale * POINTS_PER_INCH;
  return {
    picture: withResolution(await canvas.convertToBlob(), dpi),
    ...(isReduced && { reducedTo: Math.round(dpi) }),
  };
}

async function draw(page: LoadedPage, { box, rotation, excluded = [] }: Placement, form: ArtworkForm) {
  const picture = sharpestPicture(
    box,
    page.content.marks.filter((mark) => collide(mark.box, box, 0.01)),
  );
  if (form === 'own pixels' && !picture) throw new Error('It holds no picture. Choose a resolution, or vector art.');
  // The pictures in vector art keep their own pixels.
  const own = Math.max(...(picture?.density ?? []), form === 'vector' ? VECTOR_SCALE : 0);
  const wanted = typeof form === 'number' ? form / POINTS_PER_INCH : own;
  const grid = gridAt(wanted, box, picture);
  const scale = Math.max(grid[0], grid[3]);
  const toTurned = compose(TURNS[rotation], grid);
  const [x0, y0, x1, y1] = mapBox(toTurned, box).map(Math.round);
  const toCanvas = compose([1, 0, 0, 1, -x0, -y0], toTurned);
  const { canvas, context } = await render(page, toCanvas, x1 - x0, y1 - y0);
  blankOut(
    context,
    excluded.map((part) => mapBox(toCanvas, part)),
  );
  return { canvas, scale, isReduced: scale < wanted };
}
