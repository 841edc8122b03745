/** pdf.js draws only on a canvas, so vector art is got by following what it draws there. */
import type { Surface } from '../../../core/surface.ts';
import { CanvasFactory } from '../drawing/canvas-factories.ts';
import { openPdf, type OpenOptions, type Pdf } from '../open-pdf.ts';
import { TracedPath } from './traced-path.ts';
import { Tracing, tracingOf } from './tracing.ts';
import { writeSvg } from './write-svg.ts';

class TracingFactory extends CanvasFactory {
  override create(width: number, height: number): Surface {
    const surface = super.create(width, height);
    new Tracing(surface.context);
    return surface;
  }

  override getNoAlphaContext(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D | null {
    const context = super.getNoAlphaContext(canvas);
    // Pages are parsed on a canvas of one pixel, which all documents share.
    if (context && canvas.width * canvas.height > 1) new Tracing(context);
    return context;
  }

  override reset(surface: Surface, width: number, height: number): void {
    super.reset(surface, width, height);
    tracingOf(surface.canvas)?.flatten();
  }
}

/** Opens the PDF afresh, with letters as outlines, and gives what `draw` renders of it as SVG. */
export async function traceToSvg(
  data: ArrayBuffer,
  options: OpenOptions,
  draw: (pdf: Pdf) => Promise<{ canvas: OffscreenCanvas; scale: number }>,
): Promise<Blob> {
  const drawing = { CanvasFactory: TracingFactory, disableFontFace: true, useSystemFonts: false };
  const pdf = await openPdf(data, { ...options, drawing });
  const { Path2D } = globalThis;
  globalThis.Path2D = TracedPath;
  try {
    const { canvas, scale } = await draw(pdf);
    return await writeSvg(tracingOf(canvas)?.shapes() ?? [], canvas.width, canvas.height, scale);
  } finally {
    globalThis.Path2D = Path2D;
    await pdf.close();
  }
}
