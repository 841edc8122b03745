import type { XmlElement } from '@rgrove/parse-xml';
import type { Article } from '../../record/article.ts';
import { licenceOf } from '../../record/licence.ts';
import { attributeOf, childOf, childrenOf, find, findAll } from './xml/elements.ts';
import { textOf } from './xml/text.ts';

/** A citation gives the year of the issue, so that comes first. Any other date, such as a release, is no publication. */
const DATE_KINDS = ['ppub', 'collection', 'epub-ppub', 'pub', 'publication', 'epub', undefined];

const withoutMarks = (element: XmlElement | undefined): string =>
  textOf(element, (part, text) => (['xref', 'contrib-group'].includes(part.name) ? '' : text));

export function readFacts(article: XmlElement): Article {
  const front = childOf(article, 'front');
  const meta = childOf(front, 'article-meta');
  const ids = childrenOf(meta, 'article-id').filter((id) => attributeOf(id, 'pub-id-type') === 'doi');
  const titles = childOf(meta, 'title-group');
  const authors = childrenOf(meta, 'contrib-group')
    .flatMap((group) => childrenOf(group, 'contrib'))
    .filter((contrib) => (attributeOf(contrib, 'contrib-type') ?? 'author').toLowerCase() === 'author')
    .map(authorName)
    .filter(Boolean);
  return {
    // A version's DOI says what it is for, and the article's own does not.
    doi: /10\.\d+\/\S+/.exec(textOf(ids.find((id) => !attributeOf(id, 'specific-use')) ?? ids.at(0)))?.[0] ?? null,
    title: withoutMarks(childOf(titles, 'article-title')) || null,
    authors: authors.length > 0 ? authors : null,
    journal: textOf(find(front, 'journal-title') ?? find(front, 'abbrev-journal-title')) || null,
    year: yearOf(childrenOf(meta, 'pub-date')),
    licence: licenceIn(meta),
  };
}

function authorName(contrib: XmlElement): string {
  const name = findAll(contrib, ['collab', 'name', 'string-name']).at(0);
  const parts = ['given-names', 'surname', 'suffix'].map((part) => textOf(childOf(name, part))).filter(Boolean);
  return parts.join(' ') || withoutMarks(name);
}

function yearOf(dates: XmlElement[]): number | null {
  const years = DATE_KINDS.flatMap((kind) =>
    dates
      .filter((date) => (attributeOf(date, 'pub-type') ?? attributeOf(date, 'date-type')) === kind)
      .flatMap((date) => /\d{4}/.exec(textOf(childOf(date, 'year'))) ?? []),
  );
  return years.length > 0 ? Number(years[0]) : null;
}

function licenceIn(meta: XmlElement | undefined): string | null {
  const address = (element: XmlElement): string => attributeOf(element, 'href') ?? '';
  const statements = findAll(meta, ['license', 'copyright-statement'], ['abstract', 'supplementary-material']);
  const wording = statements.map((it) => `${address(it)} ${textOf(it, (part, text) => `${text} ${address(part)}`)}`);
  return licenceOf(wording.join(' '));
}
