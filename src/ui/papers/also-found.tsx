import { count } from '../../core/count.ts';
import { findDocument } from '../state/library-client.ts';
import { ALL_TABLES, hrefOf, type Route } from '../state/route.ts';
import { paperTitle } from './naming.ts';
import { usePaperResults } from './use-paper-results.ts';

const PAPERS_NAMED = 3;

/** What a search for figures finds among tables, and among the papers' titles, authors and DOIs. */
export function AlsoFound({ at }: { at: Route }) {
  const { tables = [], papers = [] } = usePaperResults(at) ?? {};
  const named = at.doc ? [] : papers.slice(0, PAPERS_NAMED).flatMap((id) => findDocument(id) ?? []);
  if (!tables.length && !named.length) return null;
  return (
    <nav className="also-found" aria-label="Also found">
      <span className="hint">Also in</span>
      {tables.length > 0 && <a href={hrefOf({ ...at, table: ALL_TABLES })}>{count(tables.length, 'table')}</a>}
      {named.map((document) => (
        <a key={document.id} href={hrefOf({ doc: document.id })}>
          {paperTitle(document)}
        </a>
      ))}
      {!at.doc && papers.length > PAPERS_NAMED && (
        <a href={hrefOf({ ...at, in: 'paper' })}>all {count(papers.length, 'paper')}</a>
      )}
    </nav>
  );
}
