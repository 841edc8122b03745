/** Gives the sheet of each page, from its type or from its pixels, and keeps account of what could not be read. */
import { isDownloadError, messageOf } from '../../core/errors.ts';
import type { Problem } from '../../record/schema.ts';
import type { PageContent } from '../../sources/pdf/content/content.ts';
import { isOutlined, mayBeScan } from '../../sources/pdf/content/untyped.ts';
import type { LoadedPage } from '../../sources/pdf/load-page.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import { parseLabel } from './captions/labels.ts';
import { toSheet, type Sheet } from './page/sheet.ts';
import { readScan, type Scan, type ScanTools } from './scan/read-scan.ts';

const BLANK_PAGE: PageContent = { width: 595, height: 842, runs: [], marks: [] };
/** More typed pages than a library puts before a scan, and how far the proportions of paper sizes differ. */
const PLATE = { typedPages: 4, shape: 0.15 };

export class PageReader {
  /** Of the pages that could not be read at all. */
  readonly unreadable: Problem[];
  /** The pages that have lost some of what they should show. */
  readonly damaged = new Set<number>();
  /** By page, those that have been looked at as pixels. */
  readonly scans = new Map<number, Scan>();
  readonly #typed: Sheet[] = [];
  readonly #pdf: Pdf;
  readonly #tools: ScanTools;

  /** The pages in `lost` are not opened. */
  constructor(pdf: Pdf, tools: ScanTools, lost: Problem[]) {
    this.#pdf = pdf;
    this.#tools = tools;
    this.unreadable = [...lost];
  }

  /** Pages must be read in order, since those before tell a plate from a scan. */
  async read(page: number): Promise<Sheet> {
    return (await this.#open(page, (loaded) => this.#sheetOf(page, loaded))) ?? toSheet(page, BLANK_PAGE);
  }

  /** A typed page as its pixels have it, if they show a figure's caption. */
  lookAgain(page: number): Promise<Sheet | null> {
    return this.#open(page, async (loaded) => {
      const scan = await readScan(page, loaded, 'prose', this.#tools);
      if (scan.hasCaption) this.scans.set(page, scan);
      return scan.hasCaption ? scan.sheet : null;
    });
  }

  async #sheetOf(page: number, loaded: LoadedPage): Promise<Sheet> {
    const { content } = loaded;
    if (loaded.isDamaged) this.damaged.add(page);
    const typed = toSheet(page, content);
    // In a typed paper, outlined letters are those of a figure.
    const isDrawn = this.#typed.length < PLATE.typedPages && isOutlined(content);
    const isUntyped = isDrawn || mayBeScan(content);
    if (!isUntyped && typed.lines.length) this.#typed.push(typed);
    if (!isUntyped || isPlate(typed, this.#typed)) return typed;
    const scan = await readScan(page, loaded, 'all', this.#tools);
    this.scans.set(page, scan);
    const isInDrawnPaper = isDrawn && [...this.scans.values()].some(({ hasProse }) => hasProse);
    return scan.hasCaption || scan.hasTable || scan.hasProse || isInDrawnPaper ? scan.sheet : typed;
  }

  async #open(page: number, read: (loaded: LoadedPage) => Promise<Sheet | null>): Promise<Sheet | null> {
    if (this.unreadable.some((problem) => problem.page === page)) return null;
    try {
      return await this.#pdf.withPage(page, read);
    } catch (error) {
      if (isDownloadError(error)) throw error;
      this.unreadable.push({ page, message: `This page could not be read: ${messageOf(error)}`, failed: true });
      return null;
    }
  }
}

/** A picture that fills its page is artwork, and no scan, if its label is typed or the page is cut to its shape. */
function isPlate(sheet: Sheet, typedBefore: Sheet[]): boolean {
  if (sheet.lines.some(({ text }) => parseLabel(text)?.kind === 'figure')) return true;
  if (typedBefore.length < PLATE.typedPages) return false;
  const shapeOf = ({ width, height }: Sheet): number => Math.abs(Math.log(width / height));
  return Math.abs(shapeOf(sheet) - shapeOf(typedBefore[PLATE.typedPages - 1])) > PLATE.shape;
}
