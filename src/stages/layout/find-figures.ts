import { isDownloadError, messageOf } from '../../core/errors.ts';
import type { Problem } from '../../record/schema.ts';
import type { Tesseract } from '../tesseract.ts';
import type { PageContent } from '../../sources/pdf/content/content.ts';
import { isOutlined, mayBeScan } from '../../sources/pdf/content/untyped.ts';
import { DAMAGED_PICTURE } from '../../sources/crop.ts';
import { listOf } from '../../sources/pdf/portfolio.ts';
import type { LoadedPage } from '../../sources/pdf/load-page.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import { parseLabel } from './captions/labels.ts';
import { layOut, type Findings } from './document-figures.ts';
import { readScan, type Scan } from './scan/read-scan.ts';
import { isUnread } from './scan/read-prose.ts';
import { toSheet, type Sheet } from './page/sheet.ts';

export interface Tools {
  /** Reads the captions that are only pixels. */
  tesseract: Tesseract;
  onPage: (done: number) => void;
  /** Reads all the text of scans too, which gives their mentions and takes seconds a page. */
  readsProse?: boolean;
}

const DAMAGED_PAGE = 'This page is damaged, so a figure on it may be missing or incomplete. Download the file again.';
const BLANK_PAGE: PageContent = { width: 595, height: 842, runs: [], marks: [] };
/** More typed pages than a library puts before a scan, and how far the proportions of paper sizes differ. */
const PLATE = { typedPages: 4, shape: 0.15 };

/** Finds every figure with its caption and mentions. A page that cannot be read becomes a problem, as those in `lost` already are. */
export async function findFigures(
  pdf: Pdf,
  { tesseract, onPage, readsProse = false }: Tools,
  lost: Problem[],
): Promise<Findings & { unreadPages: number[] }> {
  const unreadable = [...lost];
  const damaged: Problem[] = [];
  const scans = new Map<number, Scan>();

  async function readPage(page: number, read: (loaded: LoadedPage) => Promise<Sheet | null>): Promise<Sheet | null> {
    if (unreadable.some((problem) => problem.page === page)) return null;
    try {
      return await pdf.withPage(page, read);
    } catch (error) {
      if (isDownloadError(error)) throw error;
      unreadable.push({ page, message: `This page could not be read: ${messageOf(error)}`, failed: true });
      return null;
    }
  }

  const sheets: Sheet[] = [];
  const typedSheets: Sheet[] = [];
  onPage(0);
  for (let page = 1; page <= pdf.pageCount; page++) {
    const sheet = await readPage(page, async (loaded) => {
      const { content } = loaded;
      if (loaded.isDamaged) damaged.push({ page, message: DAMAGED_PAGE, failed: true });
      const typed = toSheet(page, content);
      // In a typed paper, outlined letters are those of a figure.
      const isDrawn = typedSheets.filter(hasText).length < PLATE.typedPages && isOutlined(content);
      const isUntyped = isDrawn || mayBeScan(content);
      if (!isUntyped) typedSheets.push(typed);
      if (!isUntyped || isPlate(typed, typedSheets)) return typed;
      const scan = await readScan(page, loaded, content.runs, tesseract, readsProse);
      scans.set(page, scan);
      const isDrawnTable = isDrawn && [...scans.values()].some(({ hasProse }) => hasProse);
      return scan.hasCaption || scan.hasProse || isDrawnTable ? scan.sheet : typed;
    });
    sheets.push(sheet ?? toSheet(page, BLANK_PAGE));
    onPage(page);
  }
  let findings = layOut(sheets);

  // A caption may be part of a picture, drawn as outlines, or set in a font that declares the wrong characters.
  let changed = false;
  for (const page of pagesForSecondLook(findings).filter((page) => !scans.has(page))) {
    const sheet = await readPage(page, async (loaded) => {
      const scan = await readScan(page, loaded, [], tesseract, readsProse);
      if (scan.hasCaption) scans.set(page, scan);
      return scan.hasCaption ? scan.sheet : null;
    });
    onPage(pdf.pageCount);
    if (sheet) [sheets[page - 1], changed] = [sheet, true];
  }
  if (changed) findings = layOut(sheets);

  const { figures } = findings;
  for (const [page, { warnings }] of scans) {
    // A figure's crop reports its own pictures.
    if (warnings.includes(DAMAGED_PICTURE) && !figures.some((figure) => figure.page === page))
      damaged.push({ page, message: DAMAGED_PAGE, failed: true });
  }
  const unreadPages = [...scans].flatMap(([page, { sheet, hasProse }]) => (hasProse && isUnread(sheet) ? page : []));
  return { figures, problems: [...unreadable, ...damaged, ...attachmentsOf(pdf), ...findings.problems], unreadPages };
}

const hasText = ({ lines }: Sheet): boolean => lines.length > 0;

function attachmentsOf({ attachments }: Pdf): Problem[] {
  const message = `The file also holds ${listOf(attachments)}. Save each from a PDF viewer, and add it on its own.`;
  return attachments.length ? [{ page: null, message }] : [];
}

/** A picture that fills its page is artwork, and no scan, if its label is typed or the page is cut to its shape. */
function isPlate(sheet: Sheet, typedBefore: Sheet[]): boolean {
  if (sheet.lines.some(({ text }) => parseLabel(text)?.kind === 'figure')) return true;
  if (typedBefore.length < PLATE.typedPages) return false;
  const shapeOf = ({ width, height }: Sheet): number => Math.abs(Math.log(width / height));
  return Math.abs(shapeOf(sheet) - shapeOf(typedBefore[PLATE.typedPages - 1])) > PLATE.shape;
}

/** The pages with nothing but uncaptioned artwork, if the document has no numbered figure or is known to lack one. */
function pagesForSecondLook({ figures, problems }: Findings): number[] {
  const captioned = new Set(figures.filter(({ caption }) => caption).map(({ page }) => page));
  if (captioned.size && !problems.length) return [];
  return [...new Set(figures.map(({ page }) => page))].filter((page) => !captioned.has(page));
}
