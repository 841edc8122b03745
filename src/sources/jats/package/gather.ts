/** Finds the articles among the files of a folder, and makes one document of each with its pictures. */
import { downloaded } from '../../../core/errors.ts';
import { isJatsFile } from '../xml/recognise.ts';
import { extensionOf, fileName, isHidden, isXmlName, pictureFinder, stemOf, type Member } from './members.ts';

export interface Gathered<M extends Member> {
  xml: M;
  /** The pictures of its figures. */
  pictures: M[];
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** `others` are the files that are no part of an article. An article looks only in its own folder and below. */
export async function gatherArticles<M extends Member>(files: M[]): Promise<{ articles: Gathered<M>[]; others: M[] }> {
  const xmls: M[] = [];
  for (const file of files) if (await isArticle(file)) xmls.push(file);
  const folders = new Set(xmls.map(({ path }) => folderOf(path)));
  const byFolder = Map.groupBy(files, ({ path }) => {
    let folder = folderOf(path);
    while (folder && !folders.has(folder)) folder = folderOf(folder.slice(0, -1));
    return folder;
  });
  const articles: Gathered<M>[] = [];
  const taken = new Set<M>(xmls);
  for (const [folder, own] of Map.groupBy(xmls, ({ path }) => folderOf(path))) {
    const nearby = byFolder.get(folder) ?? [];
    const [find, pdfs] = [pictureFinder(nearby), nearby.filter(({ path }) => extensionOf(path) === 'pdf')];
    for (const xml of own) {
      const findOwn = (address: string) =>
        find(address).filter(({ path }) => mayHold(folderOf(path).slice(folder.length), address));
      const { pictures, parts } = await partsOf(xml, findOwn, pdfs);
      articles.push({ xml, pictures });
      for (const part of parts) taken.add(part);
    }
  }
  return { articles, others: files.filter((file) => !taken.has(file)) };
}

/** A "fig1.png" in any other sub-folder may well be another paper's. */
const mayHold = (subFolder: string, address: string): boolean =>
  address.replaceAll('\\', '/').includes(subFolder) ||
  /^[^/]*(fig|imag|img|pic|graphic|media|asset)[^/]*\/$/i.test(subFolder);

async function isArticle(file: Member): Promise<boolean> {
  if (!isXmlName(file.path) || isHidden(file.path)) return false;
  return file.read().then(isJatsFile, () => false);
}

/** `parts` are all the files that the article stands for, with thumbnails and formulae. */
async function partsOf<M extends Member>(xml: M, find: (address: string) => M[], pdfs: M[]) {
  const { readArticle } = await downloaded(import('../read-article.ts'));
  // What is wrong with it is reported when it is analysed.
  const article = await xml
    .read()
    .then(readArticle)
    .catch(() => null);
  if (!article) return { pictures: [], parts: [] };
  const found = article.figures.flatMap(({ graphics }) => graphics.map((names) => names.flatMap(find).at(0)));
  const pictures = found.filter((picture) => picture !== undefined);
  // While a picture is missing, the article's PDF has something to add.
  const isWhole = pictures.length > 0 && pictures.length === found.length;
  const isRendition = ({ path }: M) =>
    stemOf(path) === stemOf(xml.path) || article.renditions.map(fileName).includes(fileName(path));
  return {
    pictures: [...new Set(pictures)],
    parts: [...article.graphics.flatMap(find), ...(isWhole ? pdfs.filter(isRendition) : [])],
  };
}

/** One file that holds the article, and is the same wherever its folder lies and whenever it was saved. */
export async function packArticle({ xml, pictures }: Gathered<Member>): Promise<Blob> {
  if (pictures.length === 0) return xml.read();
  const { packTar } = await downloaded(import('modern-tar'));
  const entries = [xml, ...pictures].map(async (file) => {
    const body = await file.read();
    return { header: { name: file.path.slice(folderOf(xml.path).length), size: body.size, mtime: new Date(0) }, body };
  });
  return new Blob([await packTar(await Promise.all(entries))]);
}
