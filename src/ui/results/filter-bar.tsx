import { count } from '../../core/count.ts';
import { FIGURE_TYPES } from '../../record/taxonomy.ts';
import type { Hit } from '../../library/search/search.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { ClassOptions } from '../controls/class-options.tsx';
import { FacetFilters } from '../papers/facet-filters.tsx';
import { useNamedClasses } from '../state/library-client.ts';
import { FIELD_NAMES, go, hrefOf, isFiltered, type Route } from '../state/route.ts';
import { CHART_KIND_NAMES, TYPE_NAMES } from '../wording.ts';
import { ExportButton } from './export-dialog.tsx';

interface Props {
  at: Route;
  document: StoredDocument | undefined;
  /** Undefined until all of them are known. */
  hits: Hit[] | undefined;
}

export function FilterBar({ at, document, hits }: Props) {
  const named = useNamedClasses(at.class);
  const bind = (key: keyof Route, label: string) => ({
    'aria-label': label,
    'data-set': Boolean(at[key]),
    value: at[key] ?? '',
    onChange: ({ target }: { target: HTMLSelectElement }) => go({ ...at, [key]: target.value }),
  });
  return (
    <div className="filter-bar">
      <div className="row filters">
        <select {...bind('class', 'Class')}>
          <option value="">Any class</option>
          <ClassOptions named={named} withGroups />
        </select>
        <select {...bind('type', 'Type')}>
          <option value="">Any type</option>
          {FIGURE_TYPES.map((type) => (
            <option key={type} value={type}>
              {TYPE_NAMES[type]}
            </option>
          ))}
        </select>
        <FacetFilters at={at} />
        <select {...bind('kind', 'Kind of chart')}>
          <option value="">Any chart or none</option>
          {Object.entries(CHART_KIND_NAMES).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
        {at.q && (
          <select {...bind('in', 'Search in')}>
            <option value="">Words anywhere</option>
            {Object.entries(FIELD_NAMES).map(([field, name]) => (
              <option key={field} value={field}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
      <p className="hint" role="status">
        {hits ? summary(hits, at) : <span className="late">Reading the library…</span>}
      </p>
      {isFiltered(at) && (
        <a className="hint" href={hrefOf({ doc: at.doc })}>
          Clear
        </a>
      )}
      <div className="row end">
        <ExportButton
          document={document}
          results={isFiltered(at) ? hits : undefined}
          shown={hits}
          narrowed={Boolean(at.class || at.kind || at.like)}
        />
      </div>
    </div>
  );
}

function summary(hits: Hit[], at: Route): string {
  const found = count(hits.length, at.like ? 'panel' : 'figure');
  const documents = new Set(hits.map(({ documentId }) => documentId)).size;
  return at.doc || !hits.length ? found : `${found} in ${count(documents, 'document')}`;
}
