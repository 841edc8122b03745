import { getDocument, PasswordResponses, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { InputError, messageOf, PasswordError } from '../../core/errors.ts';
import { withAllowance } from './parser/allowance.ts';
import { CanvasFactory, FilterFactory } from './drawing/canvas-factories.ts';
import { maxDecodedPixels } from './parser/deferred-pictures.ts';
import { loadPage, type LoadedPage } from './load-page.ts';
import { PageCache } from './page-cache.ts';
import { attachedPdfs, paperInside } from './portfolio.ts';
import { startParser } from './parser/parser-port.ts';
import { glyphClassifier } from './text/glyphs/classifier.ts';
import { fontReaders } from './text/glyphs/font-readers.ts';

export interface Pdf {
  pageCount: number;
  /** The names of the PDFs that are attached to it, which are not read. */
  attachments: string[];
  /** Lends a page, counted from 1. Calls take turns, so `use` must not wait for another page. */
  withPage<T>(page: number, use: (page: LoadedPage) => T | Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export interface OpenOptions {
  /** The absolute URL of the folder with pdf.js's wasm/, cmaps/, standard_fonts/ and iccs/, ending in a slash. */
  assets: string;
  password?: string;
  /** Options of pdf.js for another way of drawing. */
  drawing?: object;
}

/** Takes `data` over: the caller's buffer is left empty. */
export async function openPdf(data: ArrayBuffer, options: OpenOptions, isAttached = false): Promise<Pdf> {
  const { assets, password, drawing } = options;
  const readerFor = fontReaders(await glyphClassifier());
  const verbosity = VerbosityLevel.ERRORS;
  const worker = startParser(verbosity);
  const task = getDocument({
    data,
    password,
    worker,
    verbosity,
    CanvasFactory,
    FilterFactory,
    ownerDocument: { fonts: (globalThis as { fonts?: FontFaceSet }).fonts } as never,
    fontExtraProperties: true,
    isImageDecoderSupported: true,
    canvasMaxAreaInBytes: 4 * maxDecodedPixels(),
    useWorkerFetch: true,
    wasmUrl: `${assets}wasm/`,
    cMapUrl: `${assets}cmaps/`,
    standardFontDataUrl: `${assets}standard_fonts/`,
    iccUrl: `${assets}iccs/`,
    ...drawing,
  });
  const close = async (): Promise<void> => {
    await task.destroy();
    worker.destroy();
  };

  try {
    const document = await withAllowance(() => task.promise);
    const attached = await attachedPdfs(document);
    const paper = isAttached ? null : await paperInside(document, attached);
    if (paper) return close().then(() => openPdf(paper, options, true));
    const layers = await document.getOptionalContentConfig();
    const cache = new PageCache({
      load: async (number) => loadPage(await document.getPage(number), layers, readerFor),
      releaseAll: () => document.cleanup(),
    });
    return {
      pageCount: document.numPages,
      attachments: [...attached.values()],
      withPage: (number, use) => cache.lend(number, use),
      close() {
        cache.clear();
        return close();
      },
    };
  } catch (error) {
    await close();
    throw explain(error);
  }
}

function explain(error: unknown): Error {
  if (error instanceof InputError) return error;
  const { name, code } = error as { name?: string; code?: number };
  if (name !== 'PasswordException') {
    const cause = messageOf(error).replace(/\.$/, '');
    return new InputError(`The PDF is damaged or cut short (${cause}). Download it again.`);
  }
  return code === PasswordResponses.INCORRECT_PASSWORD
    ? new PasswordError('The password is wrong. Check it and try again.')
    : new PasswordError('The PDF is locked. Give its password to open it.');
}
