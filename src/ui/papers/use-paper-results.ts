import type { PaperResults } from '../../library/search/papers.ts';
import { library, useLibrary } from '../state/library-client.ts';
import { searchOf, type Route } from '../state/route.ts';

/** The papers and tables that the address's words and filters find. */
export function usePaperResults(at: Route): PaperResults | undefined {
  const { documentId, words, facets } = searchOf(at);
  const search = { documentId, words, facets };
  return useLibrary(
    JSON.stringify(search),
    () => library.searchPapers(search),
    ({ entry }) => entry,
  );
}
