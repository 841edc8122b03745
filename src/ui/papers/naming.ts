/** What the page calls a document. Without facts, that is its file's name. */
import type { StoredDocument } from '../../library/storage/rows.ts';
import { identitiesOf, shortCitation } from '../../record/paper.ts';
import { documents, findDocument } from '../state/library-client.ts';
import { useStorePart } from '../state/store.ts';

export const paperTitle = ({ head, name }: StoredDocument): string => head?.source.title ?? name;

/** For where there is little room. */
export const paperName = (document: StoredDocument): string =>
  shortCitation(document.head?.source ?? {}) ?? paperTitle(document);

export const usePaperName = (id: string): string =>
  useStorePart(documents, () => {
    const document = findDocument(id);
    return document ? paperName(document) : '';
  });

const indexes = new WeakMap<StoredDocument[], Map<string, { document: StoredDocument }[]>>();

/** The other files that hold the same paper. */
export function twinsOf({ id, head }: StoredDocument, all: StoredDocument[]): StoredDocument[] {
  const entriesOf = (document: StoredDocument) =>
    identitiesOf(document.head?.source ?? {}).map((key) => ({ key, document }));
  const index = indexes.get(all) ?? Map.groupBy(all.flatMap(entriesOf), ({ key }) => key);
  indexes.set(all, index);
  const alike = identitiesOf(head?.source ?? {}).flatMap((key) => index.get(key) ?? []);
  return [...new Set(alike.map(({ document }) => document))].filter((document) => document.id !== id);
}
