/** An article's XML with its pictures. Each picture of a figure is a page. */
import { InputError, isInputError, messageOf } from '../../core/errors.ts';
import { openPicture } from '../pictures/open-picture.ts';
import type { PictureFile, Size } from '../pictures/picture-file.ts';
import { articlesIn, listArchive, type ArchiveKind } from './package/archives.ts';
import { pictureFinder, type Member } from './package/members.ts';
import { readArticle, type JatsArticle } from './read-article.ts';

/** Where a picture is, or what is wrong with it. */
export type Placed = ({ page: number } & Size) | { fault: string };

export interface JatsPackage {
  article: JatsArticle;
  /** For each picture of each of the article's figures. */
  placed: Placed[][];
}

/** Stands in for the pages of an article that has no picture. */
const BLANK = { image: { width: 1, height: 1, data: new Uint8ClampedArray(4).fill(255) }, orientation: 1 };

export async function openPackage(
  file: Blob,
  kind: 'jats' | ArchiveKind,
): Promise<JatsPackage & { pictures: PictureFile }> {
  const members = kind === 'jats' ? [] : await listArchive(file, kind);
  const article = await readArticle(kind === 'jats' ? file : await onlyXml(members));
  const find = pictureFinder(members);
  const pages: { member: Member; size: Size }[] = [];
  let last: { member: Member; file: PictureFile } | undefined;

  async function open(member: Member): Promise<PictureFile> {
    if (last?.member === member) return last.file;
    const file = await openPicture(await member.read());
    last?.file.close?.();
    last = { member, file };
    return file;
  }

  async function place(names: string[]): Promise<Placed> {
    const member = names.flatMap(find).at(0);
    if (!member) return { fault: `Its picture, ${names[0]}, is missing, or is no TIFF, PNG, JPEG, WebP, BMP or GIF.` };
    try {
      const [size] = (await open(member)).sizes;
      return { page: pages.push({ member, size }), ...size };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { fault: `${member.path}: ${messageOf(error)}` };
    }
  }

  const placed: Placed[][] = [];
  for (const { graphics } of article.figures) placed.push(await Array.fromAsync(graphics, place));
  const pictures: PictureFile = {
    sizes: pages.length > 0 ? pages.map(({ size }) => size) : [{ width: 1, height: 1 }],
    page: async (page) => (pages.length > 0 ? (await open(pages[page - 1].member)).page(1) : BLANK),
    close: () => last?.file.close?.(),
  };
  return { article, placed, pictures };
}

async function onlyXml(members: Member[]): Promise<Blob> {
  const articles = await articlesIn(members);
  if (articles.length === 1) return articles[0];
  throw new InputError(
    articles.length > 1
      ? `The archive holds ${articles.length} articles. Unpack it, and add the folder.`
      : 'This is a Word or other office file, or an archive without a JATS article. Save it as PDF, or unpack it.',
  );
}
