/** A figure or a panel on its way into a talk or a note. */
import { dataUrl } from '../../core/data-url.ts';
import { downloaded } from '../../core/errors.ts';
import { creditOf } from '../../export/citing/credit.ts';
import type { ArtworkForm } from '../../sources/crop.ts';
import { getEngine } from './engine-client.ts';
import { copy, download, pictureName, pictureOf } from './exporting.ts';
import { findDocument, type LoadedFigure } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';
import { withSource } from './sources.ts';

export function creditFor({ stored: { figure, documentId } }: LoadedFigure, panel?: number): string {
  const entry = findDocument(documentId);
  const part = panel === undefined || figure.panels.length === 1 ? undefined : figure.panels[panel];
  return creditOf(entry?.head?.source ?? { name: entry?.name ?? '' }, figure, part);
}

/** A slide takes the picture, a note the HTML, and a plain field the text. */
export function copyWithCredit(loaded: LoadedFigure, panel?: number): void {
  const [credit, picture] = [creditFor(loaded, panel), pictureOf(loaded, panel)];
  const credited = async () => (await downloaded(import('./credited-picture.ts'))).withCredit(await picture, credit);
  const html = async () => {
    const image = Object.assign(document.createElement('img'), { src: await dataUrl(await picture), alt: credit });
    const line = Object.assign(document.createElement('p'), { textContent: credit });
    return new Blob([`<p>${image.outerHTML}</p>`, line.outerHTML], { type: 'text/html' });
  };
  const text = new Blob([credit], { type: 'text/plain' });
  copy(() =>
    navigator.clipboard.write([
      new ClipboardItem({ 'image/png': credited(), 'text/html': html(), 'text/plain': text }),
    ]),
  );
}

export function saveAs(form: ArtworkForm, loaded: LoadedFigure, panel?: number): void {
  const { figure, documentId } = loaded.stored;
  const { page, rotation, excluded } = figure;
  const placement = { page, rotation, excluded, box: (panel === undefined ? figure : figure.panels[panel]).box };
  const save = async () => {
    const engine = await getEngine();
    const saved = await withSource(documentId, (source) => engine.saveArtwork(source, placement, form));
    if (!saved && form !== 'own pixels') throw new Error('This is a picture file, which has only its own pixels.');
    download(
      saved?.picture ?? (await pictureOf(loaded, panel)),
      pictureName(loaded, panel, form === 'vector' ? 'svg' : 'png'),
    );
    if (saved?.reducedTo)
      notify({ title: `Saved at ${saved.reducedTo} dpi`, detail: 'More would be past the limit on pixels.' });
  };
  whileBusy('Drawing…', save()).catch(report('The picture was not saved'));
}
