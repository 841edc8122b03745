import { isDownloadError, messageOf } from '../core/errors';
import type { Problem } from '../core/record';
import type { Tesseract } from '../core/tesseract';
import type { PageContent } from '../pdf/content';
import type { Pdf } from '../pdf/open-pdf';
import { layOut, type Findings } from './lay-out';
import { mayBeScan, readScan } from './scan/read-scan';
import { toSheet, type Sheet } from './sheet';

export interface Tools {
  /** Reads the captions of scanned pages. */
  tesseract: Tesseract;
  onPage: (done: number) => void;
}

const BLANK_PAGE: PageContent = { width: 595, height: 842, runs: [], marks: [], damaged: false };

/** Finds every figure with its caption and mentions. A page that cannot be read becomes a problem. */
export async function findFigures(pdf: Pdf, { tesseract, onPage }: Tools): Promise<Findings> {
  const sheets: Sheet[] = [];
  const pageProblems: Problem[] = [];
  for (let page = 1; page <= pdf.pageCount; page++) {
    try {
      const sheet = await pdf.withPage(page, async (loaded) => {
        const { content } = loaded;
        if (content.damaged)
          pageProblems.push({ page, message: 'A picture on this page is damaged and is left blank.' });
        return (mayBeScan(content) && (await readScan(page, loaded, tesseract))) || toSheet(page, content);
      });
      sheets.push(sheet);
    } catch (error) {
      if (isDownloadError(error)) throw error;
      pageProblems.push({ page, message: `This page could not be read: ${messageOf(error)}`, failed: true });
      sheets.push(toSheet(page, BLANK_PAGE));
    }
    onPage(page);
  }
  const { figures, problems } = layOut(sheets);
  return { figures, problems: [...pageProblems, ...problems] };
}
