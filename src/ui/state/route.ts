/** What is on screen lives in the address, so that Back, Forward and a reload all work. A fragment reaches no server. */
import { isNodeLabel } from '../../record/class-label.ts';
import { FIGURE_TYPES } from '../../record/taxonomy.ts';
import { FACETS } from '../../library/search/facets.ts';
import type { Search } from '../../library/library.ts';
import type { FigureRef, PanelRef } from '../../library/storage/rows.ts';
import { CHART_KIND_NAMES } from '../wording.ts';
import { createStore } from './store.ts';

const KEYS = [
  'view',
  'doc',
  'q',
  'in',
  'class',
  'type',
  'kind',
  ...FACETS,
  'like',
  'figure',
  'table',
  'page',
  'chart',
] as const;

/** The route's `table` for the list of tables. Any other is "document/table". */
export const ALL_TABLES = 'all';

/** `view` is "map" or "teach", `figure` is "document/figure", `chart` is "panel/index" and `like` is "document/figure/panel". */
export type Route = Partial<Record<(typeof KEYS)[number], string>>;

export const FIELD_NAMES = {
  text: 'In the figure itself',
  caption: 'In the caption',
  mentions: 'In a mention',
  paper: 'In the paper’s title or details',
} as const;

const read = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const route = createStore(read());
addEventListener('hashchange', () => route.set(read()));

export function hrefOf(to: Route): string {
  const parameters = new URLSearchParams(KEYS.flatMap((key) => (to[key] ? [[key, to[key]]] : [])));
  return `#${parameters.toString().replaceAll('%2F', '/')}`;
}

/** `replace` is for steps too small for Back, such as each letter of a search. */
export function go(to: Route, how: 'push' | 'replace' = 'push'): void {
  const href = hrefOf(to);
  if (href === hrefOf(route.get())) return;
  history[`${how}State`](null, '', href);
  route.set(read());
}

/** The grid that a figure or page was opened from. */
export const resultsOf = (at: Route): Route => ({
  ...at,
  figure: undefined,
  page: undefined,
  chart: undefined,
  table: at.table && ALL_TABLES,
});

export const figurePath = ({ documentId, id }: FigureRef): string => `${documentId}/${id}`;

export const panelPath = (ref: PanelRef): string => `${figurePath(ref)}/${ref.panel}`;

export function figureAt(path: string): FigureRef {
  const [documentId, id = ''] = path.split('/');
  return { documentId, id };
}

export function searchOf(at: Route): Search {
  return {
    documentId: at.doc,
    words: at.q,
    field: keyIn(FIELD_NAMES, at.in),
    facets: { licence: at.licence, year: at.year, journal: at.journal },
    node: at.class && isNodeLabel(at.class) ? at.class : undefined,
    type: FIGURE_TYPES.find((type) => type === at.type),
    chart: keyIn(CHART_KIND_NAMES, at.kind),
    like: at.like ? { ...figureAt(at.like), panel: at.like.split('/')[2] } : undefined,
  };
}

export const isFiltered = (at: Route): boolean =>
  Boolean(at.q?.trim() || at.class || at.type || at.kind || at.like || FACETS.some((name) => at[name]));

const keyIn = <Key extends string>(names: Record<Key, string>, key = ''): Key | undefined =>
  Object.hasOwn(names, key) ? (key as Key) : undefined;
