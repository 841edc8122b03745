import { lazy, Suspense, useEffect } from 'react';
import { downloaded } from '../../core/errors.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { useLights } from '../controls/marked.tsx';
import { FigureView } from '../figure/figure-view.tsx';
import { PagesView } from '../figure/pages-view.tsx';
import { AlsoFound } from '../papers/also-found.tsx';
import { followResults } from '../state/selection.ts';
import { library, useLibrary } from '../state/library-client.ts';
import { figureAt, hrefOf, resultsOf, searchOf, type Route } from '../state/route.ts';
import { DocumentHeader } from './document-header.tsx';
import { FigureGrid } from './figure-grid.tsx';
import { FilterBar } from './filter-bar.tsx';
import { LibraryHeader } from './library-header.tsx';
import { NoFigures } from './no-figures.tsx';
import { SelectionBar } from './selection-bar.tsx';

const Tables = lazy(() => downloaded(import('../tables/tables.tsx')));

/** Shows what the address asks for: a grid of figures, a document's pages, one figure, or tables. */
export function Workbench({ at, all }: { at: Route; all: StoredDocument[] }) {
  const key = hrefOf(resultsOf(at));
  const answer = useLibrary(
    key,
    async (askAgain) => {
      const results = await library.search(searchOf(at));
      if (results.partial) askAgain();
      return { at, results };
    },
    ({ documentId }) => !at.doc || documentId === at.doc,
  );
  useEffect(() => followResults(answer?.results.hits ?? []), [answer]);
  // While a search is refined the earlier hits stand, but another document's would mislead.
  const results = answer?.at.doc === at.doc ? answer?.results : undefined;
  const lights = useLights(answer?.at ?? at, results);
  const document = all.find(({ id }) => id === at.doc);
  const shownId = at.figure ? figureAt(at.figure).documentId : at.doc;
  const shown = all.find(({ id }) => id === shownId);

  if (shownId && !shown) {
    return (
      <div className="empty">
        <h1>This document is not in the library</h1>
        <a href="#">See all figures</a>
      </div>
    );
  }
  if (at.figure && shown)
    return (
      <FigureView
        key={at.figure}
        at={at}
        figure={figureAt(at.figure)}
        document={shown}
        hits={(!at.view && results?.hits) || []}
        lights={lights}
      />
    );
  const header = document ? <DocumentHeader at={at} document={document} /> : <LibraryHeader at={at} all={all} />;
  if (at.table && !at.page)
    return (
      <Suspense fallback={header}>
        <Tables at={at} all={all} header={header} />
      </Suspense>
    );
  return (
    <>
      {header}
      {document && at.page ? (
        <PagesView key={document.id} at={at} document={document} />
      ) : (
        <>
          <FilterBar at={at} document={document} hits={results?.partial ? undefined : results?.hits} />
          {at.q?.trim() && !at.in && <AlsoFound at={at} />}
          {results?.hits.length && answer ? (
            <FigureGrid at={resultsOf(answer.at)} hits={results.hits} lights={lights} />
          ) : (
            <NoFigures at={at} scope={document ? [document] : all} loading={!results || results.partial} />
          )}
          <SelectionBar hits={results && !results.partial ? results.hits : []} />
        </>
      )}
    </>
  );
}
