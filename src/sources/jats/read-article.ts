/** What an article's XML says, as plain data. */
import type { XmlElement } from '@rgrove/parse-xml';
import { InputError } from '../../core/errors.ts';
import type { Article } from '../../record/article.ts';
import { withTableIds, type Table } from '../../record/table.ts';
import { readFacts } from './facts.ts';
import { readFigures, type JatsFigure } from './figures.ts';
import { readParagraphs, type Paragraph } from './paragraphs.ts';
import { readTables } from './tables.ts';
import { attributeOf, childrenOf, findAll, nameOf } from './xml/elements.ts';
import { parseArticle } from './xml/parse.ts';

export interface JatsArticle {
  facts: Article;
  figures: JatsFigure[];
  tables: Table[];
  paragraphs: Paragraph[];
  /** The names of all its pictures, also those of formulae and tables. */
  graphics: string[];
  /** The names of its own PDF. */
  renditions: string[];
  warnings: string[];
}

/** Reviews, replies and translations have figures of their own, under the same numbers. */
const OTHER_TEXTS = ['sub-article', 'response'];

export async function readArticle(xml: Blob): Promise<JatsArticle> {
  const { root, unknownEntities } = await parseArticle(xml);
  const article = onlyArticle(root);
  const all = (...names: string[]): XmlElement[] => findAll(article, names, OTHER_TEXTS);
  const addresses = (...names: string[]): string[] => all(...names).flatMap((it) => attributeOf(it, 'href') ?? []);
  const unknown = unknownEntities.slice(0, 10).join(' ');
  return {
    facts: readFacts(article),
    figures: readFigures(all('fig', 'fig-group')),
    tables: withTableIds(readTables(all('table-wrap'))),
    paragraphs: readParagraphs([...all('abstract'), ...childrenOf(article, 'body', 'back', 'floats-group')]),
    graphics: addresses('graphic', 'inline-graphic'),
    renditions: addresses('self-uri'),
    warnings: unknown
      ? [`The XML uses entities that Figlens does not expand, and each is given as \uFFFD: ${unknown}`]
      : [],
  };
}

/** PubMed Central's services wrap an article in elements of their own. */
function onlyArticle(root: XmlElement): XmlElement {
  const articles = nameOf(root) === 'article' ? [root] : findAll(root, ['article']);
  if (articles.length === 1) return articles[0];
  throw new InputError(`The XML holds ${articles.length} articles. Save each in a file of its own.`);
}
