/** The ways that results go out: exports, and single pictures. */
import { proxy } from 'comlink';
import type { Box } from '../../core/geometry.ts';
import { EXTENSIONS, type FormatKey } from '../../export/format-keys.ts';
import { documentStem, safeName } from '../../export/names.ts';
import type { Excerpt } from '../../library/excerpts.ts';
import type { Engine, FigureAssets } from '../../engine/types.ts';
import { correctionsSettled } from './correcting.ts';
import { getEngine } from './engine-client.ts';
import { findDocument, library, type LoadedFigure } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';

/** Time for the browser to take over the file, even if it first asks where to put it. */
const DOWNLOAD_URL_MS = 600_000;

export function download(content: Blob, name: string): void {
  // A browser would guess a missing type, and might change the name's extension to suit.
  const href = URL.createObjectURL(new Blob([content], { type: content.type || 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_MS);
}

const cutOut: Engine['cutOut'] = async (boxes, assets) => (await getEngine()).cutOut(boxes, assets);
const cutOne = async (box: Box, assets: FigureAssets): Promise<Blob> => (await cutOut([box], assets))[0];

export function exportExcerpt(format: FormatKey, excerpt: Excerpt, stem: string): void {
  const only = 'documentIds' in excerpt && excerpt.documentIds.length === 1 ? excerpt.documentIds[0] : undefined;
  const work = correctionsSettled(only).then(() => library.export(format, excerpt, proxy(cutOut)));
  whileBusy('Exporting…', work).then(
    (content) => download(content, `${safeName(stem)}.${EXTENSIONS[format]}`),
    report('The export failed'),
  );
}

/** The figure, or one of its panels, as PNG at full quality. */
export async function pictureOf({ stored, assets }: LoadedFigure, panel?: number): Promise<Blob> {
  if (!assets) throw new Error('The figure has not been cropped yet.');
  return panel === undefined ? assets.crop : cutOne(stored.figure.panels[panel].box, assets);
}

export function pictureName(
  { stored: { figure, documentId } }: LoadedFigure,
  panel: number | undefined,
  extension: string,
): string {
  const part = (panel === undefined ? figure : figure.panels[panel]).id;
  return `${safeName(documentStem(findDocument(documentId)?.name ?? ''))}-${safeName(part)}.${extension}`;
}

export function downloadPicture(loaded: LoadedFigure, panel?: number): void {
  const name = pictureName(loaded, panel, 'png');
  pictureOf(loaded, panel).then((picture) => download(picture, name), report('The picture was not saved'));
}

export function copyPicture(loaded: LoadedFigure, panel?: number): void {
  // Safari lets only the click itself write, so the item is given the picture as a promise.
  copy(() => navigator.clipboard.write([new ClipboardItem({ 'image/png': pictureOf(loaded, panel) })]));
}

export function copyRegion(box: Box, assets: FigureAssets): void {
  copy(() => navigator.clipboard.write([new ClipboardItem({ 'image/png': cutOne(box, assets) })]));
}

export const copyText = (text: string): void => copy(() => navigator.clipboard.writeText(text));

/** The same thing in several forms, by their media types. */
export const copyAs = (forms: Record<string, string>): void =>
  copy(() => navigator.clipboard.write([new ClipboardItem(forms)]));

export function copy(write: () => Promise<void>): void {
  (async () => write())().then(() => notify({ title: 'Copied' }), report('Could not copy'));
}
