import { useMemo, type ReactNode } from 'react';
import { parseQuery, rangesIn, type Query } from '../../library/search/query.ts';
import type { Field, Results } from '../../library/search/search.ts';
import type { Route } from '../state/route.ts';

/** What to light in each field. */
export type Lights = Record<Field, Query>;

export function useLights({ q, in: only }: Route, results: Results | undefined): Lights {
  const unfinished = results?.unfinished;
  return useMemo(() => {
    const query = parseQuery(q ?? '', unfinished);
    const inField = (field: Field) => (!only || only === field ? query : []);
    return { text: inField('text'), caption: inField('caption'), mentions: inField('mentions') };
  }, [q, only, unfinished]);
}

/** Text with the search's hits marked. */
export function Marked({ text, query }: { text: string; query: Query }) {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const [start, end] of rangesIn(text, query, 'exact')) {
    parts.push(text.slice(done, start), <mark key={parts.length}>{text.slice(start, end)}</mark>);
    done = end;
  }
  return (
    <>
      {parts}
      {text.slice(done)}
    </>
  );
}
