import { isDownloadError, messageOf } from '../../core/errors.ts';
import type { Problem } from '../../record/schema.ts';
import type { Tesseract } from '../tesseract.ts';
import type { PageContent } from '../../sources/pdf/content/content.ts';
import type { LoadedPage } from '../../sources/pdf/load-page.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import { parseLabel } from './captions/labels.ts';
import { layOut, type Findings } from './document-figures.ts';
import { mayBeScan, readScan } from './scan/read-scan.ts';
import { toSheet, type Sheet } from './page/sheet.ts';

export interface Tools {
  /** Reads the captions that are only pixels. */
  tesseract: Tesseract;
  onPage: (done: number) => void;
}

const BLANK_PAGE: PageContent = { width: 595, height: 842, runs: [], marks: [] };
/** A second look is given up after this many pages in a row on which it reads no caption. */
const PATIENCE = 3;
/** More typed pages than a library puts before a scan, and how far the proportions of paper sizes differ. */
const PLATE = { typedPages: 4, shape: 0.15 };

/** Finds every figure with its caption and mentions. A page that cannot be read becomes a problem, as those in `lost` already are. */
export async function findFigures(pdf: Pdf, { tesseract, onPage }: Tools, lost: Problem[]): Promise<Findings> {
  const pageProblems = [...lost];
  const seenAsPixels = new Set<number>();

  async function readPage(page: number, read: (loaded: LoadedPage) => Promise<Sheet | null>): Promise<Sheet | null> {
    if (pageProblems.some((problem) => problem.page === page)) return null;
    try {
      return await pdf.withPage(page, read);
    } catch (error) {
      if (isDownloadError(error)) throw error;
      pageProblems.push({ page, message: `This page could not be read: ${messageOf(error)}`, failed: true });
      return null;
    }
  }

  const sheets: Sheet[] = [];
  const typedSheets: Sheet[] = [];
  onPage(0);
  for (let page = 1; page <= pdf.pageCount; page++) {
    const sheet = await readPage(page, async (loaded) => {
      const { content } = loaded;
      const typed = toSheet(page, content);
      const isPicture = mayBeScan(content);
      if (!isPicture) typedSheets.push(typed);
      if (!isPicture || isPlate(typed, typedSheets)) return typed;
      seenAsPixels.add(page);
      const scan = await readScan(page, loaded, content.runs, tesseract);
      return scan.hasCaption || scan.hasProse ? scan.sheet : typed;
    });
    sheets.push(sheet ?? toSheet(page, BLANK_PAGE));
    onPage(page);
  }
  let findings = layOut(sheets);

  // A caption may be part of a picture, drawn as outlines, or set in a font that declares the wrong characters.
  let [fruitless, changed] = [0, false];
  for (const page of pagesForSecondLook(findings).filter((page) => !seenAsPixels.has(page))) {
    const sheet = await readPage(page, async (loaded) => {
      const scan = await readScan(page, loaded, [], tesseract);
      return scan.hasCaption ? scan.sheet : null;
    });
    onPage(pdf.pageCount);
    if (sheet) [sheets[page - 1], fruitless, changed] = [sheet, 0, true];
    else if (++fruitless === PATIENCE) break;
  }
  if (changed) findings = layOut(sheets);
  return { figures: findings.figures, problems: [...pageProblems, ...findings.problems] };
}

/** A picture that fills its page is artwork, and no scan, if its label is typed or the page is cut to its shape. */
function isPlate(sheet: Sheet, typedBefore: Sheet[]): boolean {
  if (typedBefore.length < PLATE.typedPages) return false;
  const shapeOf = ({ width, height }: Sheet): number => Math.abs(Math.log(width / height));
  const isCut = Math.abs(shapeOf(sheet) - shapeOf(typedBefore[PLATE.typedPages - 1])) > PLATE.shape;
  return isCut || sheet.lines.some(({ text }) => parseLabel(text)?.kind === 'figure');
}

/** The pages with nothing but uncaptioned artwork, if the document has no numbered figure or is known to lack one. */
function pagesForSecondLook({ figures, problems }: Findings): number[] {
  const captioned = new Set(figures.filter(({ caption }) => caption).map(({ page }) => page));
  if (captioned.size && !problems.length) return [];
  return [...new Set(figures.map(({ page }) => page))].filter((page) => !captioned.has(page));
}
