import { FACETS, facetsOf, UNSTATED } from '../../library/search/facets.ts';
import { documents } from '../state/library-client.ts';
import { go, type Route } from '../state/route.ts';
import { useStore } from '../state/store.ts';

const LABELS = { licence: 'Licence', year: 'Year', journal: 'Journal' };

/** A filter for each fact in which the library's papers differ. */
export function FacetFilters({ at }: { at: Route }) {
  const all = (useStore(documents) ?? []).flatMap(({ head }) => (head ? facetsOf(head.source) : []));
  return FACETS.map((name) => {
    const chosen = at[name];
    const values = new Set([...all.map((facets) => facets[name]), ...(chosen ? [chosen] : [])]);
    if (!chosen && (at.doc || values.size < 2)) return null;
    const stated = [...values].filter((value) => value !== UNSTATED).sort((a, b) => a.localeCompare(b));
    return (
      <select
        key={name}
        aria-label={LABELS[name]}
        data-set={Boolean(chosen)}
        value={chosen ?? ''}
        onChange={({ target }) => go({ ...at, [name]: target.value })}
      >
        <option value="">Any {name}</option>
        {stated.map((value) => (
          <option key={value}>{value}</option>
        ))}
        {values.has(UNSTATED) && <option value={UNSTATED}>No {name} stated</option>}
      </select>
    );
  });
}
