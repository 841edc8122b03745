import type { StoredDocument } from '../../library/storage/rows.ts';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { previews } from '../state/analysis.ts';
import { hrefOf, isFiltered, type Route } from '../state/route.ts';
import { useStorePart } from '../state/store.ts';
import { PreviewCard } from './preview-card.tsx';

export function NoFigures({ at, scope, loading }: { at: Route; scope: StoredDocument[]; loading: boolean }) {
  const preview = useStorePart(previews, (all) => (at.doc ? all[at.doc] : undefined));
  if (preview && !isFiltered(at)) return <PreviewCard preview={preview} />;
  if (loading)
    return (
      <div className="empty late">
        <ProgressBar label="Reading the library" />
      </div>
    );
  if (isFiltered(at)) {
    return (
      <div className="empty">
        <h2>No figure matches</h2>
        {at.doc && <a href={hrefOf({ ...at, doc: undefined })}>Search the whole library</a>}
        <a href={hrefOf({ doc: at.doc })}>Clear the search and filters</a>
      </div>
    );
  }
  if (scope.some(({ status }) => status === 'waiting'))
    return (
      <div className="empty">
        <p>Figures appear here as they are found.</p>
      </div>
    );
  const wasAnalysed = at.doc && scope[0].status === 'done';
  return (
    <div className="empty">
      <h2>{wasAnalysed ? 'No figures were found' : 'No figures yet'}</h2>
      {wasAnalysed && <a href={hrefOf({ doc: at.doc, page: '1' })}>Look through the pages and draw one</a>}
    </div>
  );
}
