/** A portfolio is a cover sheet with the real documents attached. */
import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { InputError } from '../../core/errors.ts';
import { withAllowance } from './parser/allowance.ts';

const MAX_NAMES = 5;

/** The PDFs that are attached to a document, by their ids. */
export async function attachedPdfs(document: PDFDocumentProxy): Promise<Map<string, string>> {
  // A damaged list of attachments must not cost the pages.
  const attachments = await withAllowance(() => document.getAttachments()).catch(() => null);
  const names = [...(attachments ?? [])].map(([id, { filename }]): [string, string] => [id, filename]);
  return new Map(names.filter(([, name]) => /\.pdf$/i.test(name)));
}

export const listOf = (names: string[]): string =>
  names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ', …' : '');

/** The one paper in a portfolio, or null for any other file. */
export async function paperInside(
  document: PDFDocumentProxy,
  attached: Map<string, string>,
): Promise<ArrayBuffer | null> {
  if (!attached.size) return null;
  const { info } = await document.getMetadata();
  if (!(info as { IsCollectionPresent?: boolean }).IsCollectionPresent) return null;
  const [id] = attached.keys();
  const bytes = attached.size === 1 ? await withAllowance(() => document.getAttachmentContent(id)) : null;
  if (bytes) return bytes.slice().buffer;
  throw new InputError(
    `This is a portfolio that holds ${listOf([...attached.values()])}. Save each from a PDF viewer, and add it on its own.`,
  );
}
