import { gatherArticles, packArticle } from '../../sources/jats/package/gather.ts';
import { report } from './notices.ts';

/** Makes one file, named as its XML, of each JATS article and its pictures. */
export async function withArticles(files: File[], pathOf: (file: File) => string): Promise<File[]> {
  const members = files.map((file) => ({ file, path: pathOf(file), read: () => Promise.resolve(file) }));
  const { articles, others } = await gatherArticles(members);
  const packed: File[] = [];
  for (const article of articles) {
    const { name } = article.xml.file;
    await packArticle(article).then((content) => packed.push(new File([content], name)), report(name));
  }
  return [...packed, ...others.map(({ file }) => file)];
}
