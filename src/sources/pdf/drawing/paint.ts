import { AnnotationMode, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Matrix } from '../../../core/geometry.ts';

/** Paints the page on white, without its annotations. `transform` maps the page's points to the canvas. */
export function paint(
  proxy: PDFPageProxy,
  canvas: OffscreenCanvas,
  transform: Matrix,
  operationsFilter: (index: number) => boolean,
): Promise<void> {
  return proxy.render({
    canvas: canvas as never,
    viewport: proxy.getViewport({ scale: 1 }),
    transform,
    annotationMode: AnnotationMode.DISABLE,
    operationsFilter,
  }).promise;
}
