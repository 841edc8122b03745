import type { Problem } from '../../record/schema.ts';
import { DAMAGED_PICTURE } from '../../sources/crop.ts';
import type { Pdf } from '../../sources/pdf/open-pdf.ts';
import { listOf } from '../../sources/pdf/portfolio.ts';
import { layOut, type Findings } from './document-figures.ts';
import { PageReader } from './page-reader.ts';
import type { Sheet } from './page/sheet.ts';
import { unreadScripts } from './problems.ts';
import { isUnread } from './scan/read-prose.ts';
import type { ScanTools } from './scan/read-scan.ts';

export interface Tools extends ScanTools {
  onPage: (done: number) => void;
}

const MESSAGES = {
  damaged: 'This page is damaged, so a figure on it may be missing or incomplete. Download the file again.',
  unread:
    'Only the captions of scanned pages were read, as English, so mentions are missing. To get them, set scans to "all".',
};

/** Finds every figure with its caption and mentions. A page that cannot be read becomes a problem, as those in `lost` already are. */
export async function findFigures(pdf: Pdf, tools: Tools, lost: Problem[]): Promise<Findings & { sheets: Sheet[] }> {
  const reader = new PageReader(pdf, tools, lost);
  const sheets: Sheet[] = [];
  tools.onPage(0);
  for (let page = 1; page <= pdf.pageCount; page++) {
    sheets.push(await reader.read(page));
    tools.onPage(page);
  }
  const first = layOut(sheets);

  // A caption may be part of a picture, drawn as outlines, or set in a font that declares the wrong characters.
  let changed = false;
  for (const page of pagesForSecondLook(first).filter((page) => !reader.scans.has(page))) {
    const sheet = await reader.lookAgain(page);
    tools.onPage(pdf.pageCount);
    if (sheet) [sheets[page - 1], changed] = [sheet, true];
  }
  const findings = changed ? layOut(sheets) : first;
  const problems = [fileProblems(pdf, reader, findings), findings.problems, unreadScripts(findings.figures, sheets)];
  return { ...findings, problems: problems.flat(), sheets };
}

function fileProblems(
  { attachments }: Pdf,
  { unreadable, damaged, scans }: PageReader,
  { figures }: Findings,
): Problem[] {
  // A figure's crop reports its own pictures.
  const spoiled = [...scans.keys()].filter(
    (page) => scans.get(page)?.warnings.includes(DAMAGED_PICTURE) && !figures.some((figure) => figure.page === page),
  );
  const lacksMentions =
    figures.some(({ number }) => number) &&
    [...scans.values()].some(({ sheet, hasProse }) => hasProse && isUnread(sheet));
  const attached = `The file also holds ${listOf(attachments)}. Save each from a PDF viewer, and add it on its own.`;
  return [
    ...unreadable,
    ...[...new Set([...damaged, ...spoiled])].map((page): Problem => ({
      page,
      message: MESSAGES.damaged,
      failed: true,
    })),
    ...(attachments.length ? [{ page: null, message: attached }] : []),
    ...(lacksMentions ? [{ page: null, message: MESSAGES.unread }] : []),
  ];
}

/** The pages with nothing but uncaptioned artwork, if the document has no numbered figure or is known to lack one. */
function pagesForSecondLook({ figures, problems }: Findings): number[] {
  const captioned = new Set(figures.filter(({ caption }) => caption).map(({ page }) => page));
  if (captioned.size && !problems.length) return [];
  return [...new Set(figures.map(({ page }) => page))].filter((page) => !captioned.has(page));
}
