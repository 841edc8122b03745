import { AnnotationMode, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Matrix } from '../core/geometry';
import { createSurface } from '../core/surface';
import type { PageContent } from './content';
import { readContent, type Layers, type OperatorList } from './read-content';

/** Rough memory of an operator with its path, and of a run of text with its words. */
const BYTES = { operator: 600, run: 5000 };

/** A page that is parsed and whose pictures are decoded. */
export interface LoadedPage {
  proxy: PDFPageProxy;
  content: PageContent;
  /** An estimate of the memory that it holds. */
  bytes: number;
}

/**
 * pdf.js keeps the operators of `getOperatorList` apart from those of `render`, and would parse the page and decode its
 * pictures for each. So the page is rendered with every operator skipped, and the renderer's own list is read.
 */
export async function loadPage(proxy: PDFPageProxy, layers: Layers): Promise<LoadedPage> {
  const states = proxy._intentStates as Map<string, { operatorList: OperatorList }>;
  let list: OperatorList | undefined;
  const operators = (): OperatorList => (list ??= [...states.values()][0].operatorList);
  await paint(proxy, createSurface(1, 1).canvas, [1, 0, 0, 1, 0, 0], (i) => operators().fnArray[i] === OPS.dependency);

  const { width, height, transform } = proxy.getViewport({ scale: 1 });
  const content = readContent(operators(), {
    width,
    height,
    transform: transform as Matrix,
    layers,
    object: (id) => (id.startsWith('g_') ? proxy.commonObjs : proxy.objs).get(id) as unknown,
  });
  let bytes = operators().fnArray.length * BYTES.operator + content.runs.length * BYTES.run;
  for (const [, object] of proxy.objs) bytes += (object as { dataLen?: number } | null)?.dataLen ?? 0;
  return { proxy, content, bytes };
}

/** Paints the page on white, without its annotations. `transform` maps the page's points to the canvas. */
export function paint(
  proxy: PDFPageProxy,
  canvas: OffscreenCanvas,
  transform: Matrix,
  operationsFilter?: (index: number) => boolean,
): Promise<void> {
  return proxy.render({
    canvas: canvas as never,
    viewport: proxy.getViewport({ scale: 1 }),
    transform,
    annotationMode: AnnotationMode.DISABLE,
    operationsFilter,
  }).promise;
}
