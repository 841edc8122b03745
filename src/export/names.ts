/** File names made from text that came out of a file. */
import type { DocumentRecord, Figure, Identified, Panel } from '../record/schema.ts';
import type { PlacedTile } from '../record/tiles-of.ts';
import type { Excerpted } from './types.ts';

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

export const documentStem = (name: string): string => name.replace(/\.\w{1,5}$/, '');

export const cropPath = ({ id }: Figure): string => `figures/${safeName(id)}.png`;
export const heatmapPath = ({ id }: Figure): string => `heatmaps/${safeName(id)}.png`;
export const panelPath = ({ id }: Identified<Panel>): string => `panels/${safeName(id)}.png`;
/** A tile with a scale is a TIFF, which carries its pixel size. */
export const tileName = ({ id, tile }: PlacedTile): string =>
  `${safeName(id)}.${tile.scaleBar?.metresPerUnit ? 'tif' : 'png'}`;

/** Names each document's folder in a ZIP. COCO names the same files. */
export function createFolderNamer(): (record: DocumentRecord) => string {
  const name = createNamer();
  return (record) => name(documentStem(record.source.name));
}

/** Gives each document its folder, and a record that says where in the ZIP its pictures are. */
export function createPlacer(): (document: Excerpted) => {
  folder: string;
  record: DocumentRecord;
} {
  const folderOf = createFolderNamer();
  return (document) => {
    const folder = folderOf(document.record);
    const figures = document.record.figures.map((figure, index) => ({
      ...figure,
      ...(!document.isNarrowed?.(index) && { picture: `${folder}/${cropPath(figure)}` }),
      panels: figure.panels.map((panel) => ({ ...panel, picture: `${folder}/${panelPath(panel)}` })),
    }));
    return { folder, record: { ...document.record, figures } };
  };
}
