/** The files of a package, and how an article names them. A name is only ever looked up among these. */

export interface Member {
  /** With forward slashes. It is never opened or written as a path. */
  path: string;
  read(): Promise<Blob>;
}

/** The best first. PubMed Central's GIFs are thumbnails. */
const PICTURE_EXTENSIONS = ['tif', 'tiff', 'png', 'jpg', 'jpeg', 'webp', 'bmp', 'gif'];
const UNREAD_EXTENSIONS = ['eps', 'svg', 'pdf', 'jp2'];

const partsOf = (path: string): string[] =>
  path
    .normalize('NFC')
    .toLowerCase()
    .split(/[/\\]/)
    .filter((part) => part !== '.');
export const fileName = (path: string): string => partsOf(path).at(-1) ?? '';
export const extensionOf = (path: string): string => /\.(\w+)$/.exec(fileName(path))?.[1] ?? '';

export const isPictureName = (path: string): boolean => PICTURE_EXTENSIONS.includes(extensionOf(path));
export const isXmlName = (path: string): boolean => ['xml', 'nxml', 'jats'].includes(extensionOf(path));
/** Such as the copies that macOS puts in an archive. */
export const isHidden = (path: string): boolean => fileName(path).startsWith('.');

/** A name like "pone.0056489.g001" has no extension to lose. */
export function stemOf(path: string): string {
  const hasExtension = isPictureName(path) || isXmlName(path) || UNREAD_EXTENSIONS.includes(extensionOf(path));
  return hasExtension ? fileName(path).replace(/\.\w+$/, '') : fileName(path);
}

/** Gives the pictures that an address in the XML may mean, the likeliest first. */
export function pictureFinder<M extends Member>(members: M[]): (address: string) => M[] {
  const byStem = Map.groupBy(
    members.filter(({ path }) => isPictureName(path)),
    ({ path }) => stemOf(path),
  );
  return (address) => {
    const wanted = partsOf(address.replace(/(%[\da-f]{2})+/gi, unescaped).replace(/[?#].*/, ''));
    const stem = stemOf(wanted.join('/'));
    // PLOS names a picture by its DOI, and its file without the first word.
    const found = byStem.get(stem) ?? byStem.get(stem.replace(/^journal\./, '')) ?? [];
    const rank = ({ path }: Member): number[] => {
      const parts = partsOf(path);
      const isInNamedFolder = wanted.length > 1 && parts.at(-2) === wanted.at(-2);
      const isNamed = parts.at(-1) === wanted.at(-1) && extensionOf(path) !== 'gif';
      return [-Number(isInNamedFolder), -Number(isNamed), PICTURE_EXTENSIONS.indexOf(extensionOf(path)), parts.length];
    };
    return found.toSorted(
      (a, b) =>
        rank(a)
          .map((value, i) => value - rank(b)[i])
          .find(Boolean) ?? 0,
    );
  };
}

const unescaped = (escapes: string): string =>
  new TextDecoder().decode(Uint8Array.from(escapes.split('%').slice(1), (hex) => parseInt(hex, 16)));
