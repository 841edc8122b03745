/** File names made from text that came out of a file. */
import type { DocumentRecord, Figure, Panel } from '../record/schema.ts';

/** Four bytes a character still leaves room for a suffix within the usual limit of 255 bytes. */
const MAX_NAME_CHARACTERS = 56;
const UNSAFE_CHARACTERS = /[\p{Cc}\p{Cf}\p{Cs}<>:"/\\|?*]+/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i;

/** One path segment that is valid on Windows, macOS and Linux, and never hidden. */
export function safeName(text: string): string {
  const characters = [...text.normalize('NFC').replace(UNSAFE_CHARACTERS, '_')];
  const name = characters
    .slice(0, MAX_NAME_CHARACTERS)
    .join('')
    .replace(/^[.\s]+|[.\s]+$/g, '');
  return !name || WINDOWS_DEVICE.test(name) ? `_${name}` : name;
}

/** Gives safe names that differ from all it gave before, even on a disk that ignores case. */
export function createNamer(): (text: string) => string {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  const key = (name: string) => name.toLowerCase().toUpperCase();
  return (text) => {
    const base = safeName(text);
    let copy = copies.get(key(base)) ?? 1;
    let name = base;
    while (taken.has(key(name))) name = `${base}-${++copy}`;
    copies.set(key(base), copy);
    taken.add(key(name));
    return name;
  };
}

/** "Figure 2", but "Scheme 1". */
export function figureTitle({ number, partOf }: Pick<Figure, 'number' | 'partOf'>): string {
  if (number === null) return partOf ? `${figureTitle({ number: partOf })} continued` : 'Unnumbered figure';
  return /^\p{L}{4,}\s/u.test(number) ? number : `Figure ${number}`;
}

export const documentStem = (name: string): string => name.replace(/\.\w{1,5}$/, '');
export const figureStem = (figure: Figure): string => figureTitle(figure).replace(/\s+/g, '-');
export const panelStem = (figureName: string, panel: Panel, index: number): string =>
  `${figureName}-${panel.label ?? index + 1}`;

export interface FigurePaths {
  crop: string;
  heatmap: string;
  panels: string[];
}

/** Where a document's pictures lie in a ZIP. COCO names the same files. */
export function createLayout(): (record: DocumentRecord) => { folder: string; figures: FigurePaths[] } {
  const nameFolder = createNamer();
  return (record) => {
    const folder = nameFolder(documentStem(record.source.name));
    const [nameFigure, namePanel] = [createNamer(), createNamer()];
    const figures = record.figures.map((figure) => {
      const name = nameFigure(figureStem(figure));
      return {
        crop: `figures/${name}.png`,
        heatmap: `heatmaps/${name}.png`,
        panels: figure.panels.map((panel, index) => `panels/${namePanel(panelStem(name, panel, index))}.png`),
      };
    });
    return { folder, figures };
  };
}
