import { cropFigure } from '../sources/pdf/drawing/crop-figure.ts';
import { findFigures } from '../stages/layout/find-figures.ts';
import { openPdf } from '../sources/pdf/open-pdf.ts';
import { renderPage } from '../sources/pdf/drawing/render.ts';
import { assetUrl } from '../core/assets.ts';
import { tesseract } from './backends/tesseract.ts';
import type { OpenDocument } from './document.ts';
import type { Source } from './types.ts';

export async function openPdfDocument({ file, password }: Source): Promise<OpenDocument> {
  const pdf = await openPdf(await file.arrayBuffer(), { assets: assetUrl('pdfjs/'), password });
  return {
    pageCount: pdf.pageCount,
    findFigures: (onPage, lost) => findFigures(pdf, { tesseract, onPage }, lost),
    crop: (placement) => cropFigure(pdf, placement),
    render: (page, pixelWidth) => renderPage(pdf, page, pixelWidth),
    close: () => pdf.close(),
  };
}
