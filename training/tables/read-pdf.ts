/** Parses a PDF in Node with the product's own reader, by lending it the few things that it takes from a browser. */
import { readFile } from 'node:fs/promises';
import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';
// It comes with pdf.js.
import { createCanvas, DOMMatrix, ImageData, Path2D } from '@napi-rs/canvas';
import { pdfjsInternals } from '../../build/pdfjs-internals.ts';
import type { PageContent } from '../../src/sources/pdf/content/content.ts';

const { filter, handler } = pdfjsInternals().transform as { filter: { id: RegExp }; handler: (code: string) => string };
registerHooks({
  load(url, context, next) {
    const module = next(url, context);
    return filter.id.test(url) ? { ...module, source: handler((module.source as Buffer).toString()) } : module;
  },
});
Object.assign(globalThis, {
  ...{ DOMMatrix, ImageData, Path2D },
  OffscreenCanvas: function (width: number, height: number) {
    return createCanvas(width, height);
  },
  // Unbuilt, the product looks for its models beside its sources.
  fetch: async (url: string) => new Response(await readFile(new URL(url.replace('/src/models/', '/public/models/')))),
});
const { openPdf } = await import('../../src/sources/pdf/open-pdf.ts');

export async function readPdf(path: string): Promise<PageContent[]> {
  const { buffer } = new Uint8Array(await readFile(path));
  const pdf = await openPdf(buffer, { assets: pathToFileURL('node_modules/pdfjs-dist/').href });
  const pages: PageContent[] = [];
  for (let page = 1; page <= pdf.pageCount; page++) pages.push(await pdf.withPage(page, ({ content }) => content));
  await pdf.close();
  return pages;
}
