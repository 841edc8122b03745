import { cropFigure } from '../figures/crop-figure';
import { findFigures } from '../figures/find-figures';
import { openPdf } from '../pdf/open-pdf';
import { renderPage } from '../pdf/render';
import { assetUrl } from '../runtime/assets';
import { tesseract } from '../runtime/tesseract';
import type { OpenDocument } from './document';
import type { Source } from './types';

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
