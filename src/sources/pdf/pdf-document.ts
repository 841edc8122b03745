import { cropFigure } from './drawing/crop-figure.ts';
import { openPdf } from './open-pdf.ts';
import { renderPage } from './drawing/render.ts';
import { saveArtwork } from './save-artwork.ts';
import { assetUrl } from '../../core/assets.ts';
import type { OpenDocument, Source } from '../document.ts';

export async function openPdfDocument({ file, password }: Source): Promise<OpenDocument> {
  const options = { assets: assetUrl('pdfjs/'), password };
  const pdf = await openPdf(await file.arrayBuffer(), options);
  return {
    pageCount: pdf.pageCount,
    contents: { kind: 'pdf', pdf },
    crop: (placement) => cropFigure(pdf, placement),
    render: (page, pixelWidth) => renderPage(pdf, page, pixelWidth),
    save: (placement, form) => saveArtwork({ pdf, file, options }, placement, form),
    close: () => pdf.close(),
  };
}
