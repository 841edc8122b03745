/** Finding papers by their facts, and tables by their words. */
import { correctedHead } from '../../record/corrected-head.ts';
import type { Table } from '../../record/table.ts';
import type { StoredDocument } from '../storage/rows.ts';
import type { Change, SharedStore } from '../storage/shared-store.ts';
import { FACETS, facetsOf, type Facets } from './facets.ts';
import { fold } from './fold.ts';
import { parseQuery, type Term } from './query.ts';

export interface PaperSearch {
  documentId?: string;
  words?: string;
  facets?: Facets;
}

export interface TableRef {
  documentId: string;
  id: string;
}

export interface PaperResults {
  /** The ids of the documents whose name or facts hold the words. */
  papers: string[];
  tables: TableRef[];
  /** Whether the last word was taken as the start of a longer one. */
  unfinished: boolean;
}

interface Entry {
  id: string;
  facets: Required<Facets>;
  /** Folded, as is each table's. */
  text: string;
  tables: { id: string; text: string; kind: keyof Term }[];
}

const foldAll = (texts: (string | number | null | undefined)[]): string =>
  texts.map((text) => fold(String(text ?? ''))).join('\n');
const textOf = ({ caption, rows, notes }: Table): string =>
  foldAll([caption?.label, caption?.text, ...rows.flat(), ...notes]);

function entryOf({ id, name, head, corrections = [] }: StoredDocument): Entry {
  const { source, tables = [] } = head ? correctedHead(head, corrections) : {};
  return {
    id,
    facets: facetsOf(source),
    text: foldAll([name, source?.doi, source?.title, source?.journal, source?.year, ...(source?.authors ?? [])]),
    tables: tables.map((table) => ({
      id: table.id,
      text: textOf(table),
      kind: table.source === 'ocr' ? 'forgiving' : 'exact',
    })),
  };
}

/** The searchable form of every document's head, in memory. */
export class Papers {
  private readonly store: SharedStore;
  private readonly known = new Map<string, Entry>();
  private all: Promise<Entry[]> | undefined;

  constructor(store: SharedStore) {
    this.store = store;
  }

  notice({ documentId, entry }: Change): void {
    if (!entry) return;
    this.known.delete(documentId);
    this.all = undefined;
  }

  /** Whole words if anything has them; otherwise the last word is taken to be half typed. */
  async search({ documentId, words = '', facets = {} }: PaperSearch): Promise<PaperResults> {
    const entries = (await this.entries()).filter(
      (entry) =>
        (!documentId || entry.id === documentId) &&
        FACETS.every((name) => !facets[name] || facets[name] === entry.facets[name]),
    );
    const attempt = (unfinished: boolean): PaperResults => {
      const query = parseQuery(words, unfinished);
      const holds = (text: string, kind: keyof Term): boolean =>
        !words.trim() || query.some((terms) => terms.every((term) => term[kind].test(text)));
      return {
        papers: entries.filter(({ text }) => holds(text, 'exact')).map(({ id }) => id),
        tables: entries.flatMap(({ id: documentId, tables }) =>
          tables.filter(({ text, kind }) => holds(text, kind)).map(({ id }) => ({ documentId, id })),
        ),
        unfinished,
      };
    };
    const whole = attempt(false);
    return whole.papers.length || whole.tables.length ? whole : attempt(true);
  }

  /** Those of `items` that are from the papers that a search finds. */
  async narrow<Item extends { documentId: string }>(items: Item[], search: PaperSearch): Promise<Item[]> {
    if (!search.words && !FACETS.some((name) => search.facets?.[name])) return items;
    const found = new Set((await this.search(search)).papers);
    return items.filter(({ documentId }) => found.has(documentId));
  }

  private entries(): Promise<Entry[]> {
    const reading: Promise<Entry[]> = (this.all ??= this.store.documents().then((documents) => {
      const entries = documents.map((document) => this.known.get(document.id) ?? entryOf(document));
      // What was read before the latest change is not kept.
      if (this.all === reading) for (const entry of entries) this.known.set(entry.id, entry);
      return entries;
    }));
    return reading;
  }
}
