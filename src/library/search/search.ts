/** Finding figures by their text and classes, and panels by their looks. */
import { isUnder, labelOf, type ClassLabel, type NodeLabel } from '../../record/class-label.ts';
import type { Box } from '../../core/geometry.ts';
import type { ChartKind } from '../../record/chart.ts';
import { liesIn } from '../../record/panel-text.ts';
import type { Identified, Panel } from '../../record/schema.ts';
import type { ClassCode, FigureType } from '../../record/taxonomy.ts';
import { isUsersOwn } from '../../record/users-own.ts';
import { computedOf } from '../../engine/figure/state.ts';
import { classifierOf } from '../storage/derived.ts';
import { dot } from '../../stages/classes/learning/vectors.ts';
import { wordsOfClass } from './class-words.ts';
import { fold } from './fold.ts';
import { mayHoldSlips, parseQuery, type Query, type Term } from './query.ts';
import type { FigureRef, StoredFigure } from '../storage/rows.ts';
import { labelsOf } from '../../record/tiles-of.ts';

export type Field = 'text' | 'caption' | 'mentions';

const SIMILAR_PANELS = 60;

export interface Filters {
  words?: string;
  /** Where the words must stand. Anywhere by default. */
  field?: Field;
  node?: NodeLabel;
  type?: FigureType;
  chart?: ChartKind;
}

export interface Hit extends FigureRef {
  /** The ids of the panels that match, or null when the whole figure does. */
  panels: string[] | null;
  /** From -1 to 1. Only in a ranking of similar panels. */
  similarity?: number;
}

export interface Results {
  hits: Hit[];
  /** Whether the last word was taken as the start of a longer one. */
  unfinished: boolean;
}

/** Folded lines. Only what was read from a picture can hold slips. */
interface Lines {
  read: string;
  certain: string;
  /** The names of the panels' classes. */
  named: string;
}

export interface PanelEntry {
  /** Its id. */
  panel: string;
  box: Box;
  label: ClassLabel | null;
  /** Who gave the label. */
  source: 'classifier' | 'lesson' | 'user';
  /** The class without the lesson. */
  verdict: ClassCode | null;
  charts?: ChartKind[];
}

/** As much of a figure as searching needs. */
export interface Entry extends Pick<StoredFigure, 'documentId' | 'id' | 'order' | 'stale'> {
  found: { page: number };
  /** The digest of the classifier that gave the features. */
  classifier?: string;
  type: FigureType | null;
  text: Lines;
  caption: string;
  mentions: string;
  panels: (PanelEntry & { text: Lines; features?: Float32Array })[];
}

export function entryOf(row: StoredFigure): Entry {
  const { documentId, id, order, stale, figure } = row;
  const { byPanel } = computedOf(row);
  const lines = figure.text.map((line) => ({
    folded: fold(line.text),
    read: mayHoldSlips(line),
    homes: figure.panels.filter((panel) => liesIn(line, panel)),
  }));
  const gather = (some: typeof lines, panels: Panel[]): Lines => {
    const join = (read: boolean) => some.flatMap((line) => (line.read === read ? line.folded : [])).join('\n');
    const named = panels.flatMap(namesOf).join('\n');
    // A tile's label may stand in a neighbouring panel, or have been typed.
    const labels = panels.flatMap(({ tiles = [] }) => tiles.flatMap(labelsOf));
    return { read: [join(true), ...new Set(labels.map(fold))].join('\n'), certain: join(false), named };
  };
  return {
    ...{ documentId, id, order, stale, found: { page: figure.page }, classifier: classifierOf(row), type: figure.type },
    text: gather(lines, figure.panels),
    caption: fold(figure.caption?.text ?? ''),
    mentions: figure.mentions.map(({ text }) => fold(text)).join('\n'),
    panels: figure.panels.map((panel) => ({
      ...panelEntryOf(panel),
      features: byPanel[panel.id]?.features,
      // A line outside every panel, such as a shared legend, speaks for them all.
      text: gather(
        lines.filter(({ homes }) => !homes.length || homes.includes(panel)),
        [panel],
      ),
    })),
  };
}

const namesOf = ({ modality }: Panel): string[] =>
  modality ? [...wordsOfClass(modality.code), modality.subclass ?? ''].map(fold) : [];

function panelEntryOf(panel: Identified<Panel>): PanelEntry {
  const { box, modality } = panel;
  const source = isUsersOwn(panel) ? 'user' : modality?.untaught ? 'lesson' : 'classifier';
  return {
    panel: panel.id,
    box,
    source,
    charts: panel.charts?.map(({ kind }) => kind),
    label: modality && labelOf(modality),
    verdict: modality && (modality.untaught ?? modality).code,
  };
}

const isIn = (panel: PanelEntry | undefined, { node, chart }: Filters): boolean =>
  panel !== undefined &&
  (!node || isUnder(panel.label ?? '', node)) &&
  (!chart || Boolean(panel.charts?.includes(chart)));

/** Whole words if any figure has them; otherwise the last word is taken to be half typed. */
export function search(entries: Entry[], filters: Filters): Results {
  const words = filters.words ?? '';
  if (words.trim() && !parseQuery(words).length) return { hits: [], unfinished: false };
  const candidates = entries.filter(({ type }) => !filters.type || type === filters.type);
  const hits = rank(candidates, parseQuery(words), filters);
  if (hits.length) return { hits, unfinished: false };
  return { hits: rank(candidates, parseQuery(words, true), filters), unfinished: true };
}

/** Figures that show the words come before those that only speak of them. */
function rank(entries: Entry[], query: Query, { field, node, chart }: Filters): Hit[] {
  const shown: Hit[] = [];
  const spokenOf: Hit[] = [];
  const looksIn = (candidate: Field) => !field || field === candidate;
  const shows = ({ read, certain, named }: Lines, term: Term) =>
    (looksIn('text') && (term.exact.test(certain) || term.forgiving.test(read))) || (!field && term.exact.test(named));
  const tells = ({ caption, mentions }: Entry, { exact }: Term) =>
    (looksIn('caption') && exact.test(caption)) || (looksIn('mentions') && exact.test(mentions));

  for (const entry of entries) {
    const eligible = entry.panels.filter((panel) => isIn(panel, { node, chart }));
    if (!eligible.length) continue;
    const artwork = node || chart ? eligible : [entry];
    const met = query.filter((terms) =>
      terms.every((term) => artwork.some(({ text }) => shows(text, term)) || tells(entry, term)),
    );
    if (query.length && !met.length) continue;
    const showing = eligible.filter(({ text }) => met.some((terms) => terms.some((term) => shows(text, term))));
    if (showing.length) shown.push(hitOf(entry, showing));
    else spokenOf.push(hitOf(entry, eligible));
  }
  return [...shown, ...spokenOf];
}

function hitOf({ documentId, id, panels }: Entry, matching: Entry['panels']): Hit {
  return { documentId, id, panels: matching.length === panels.length ? null : matching.map(({ panel }) => panel) };
}

/** The panels most like `target`, the likest first. A panel itself has similarity 1 and so leads. */
export function similarPanels(entries: Entry[], target: Float32Array, { node, type, chart }: Filters): Hit[] {
  const hits: Required<Hit>[] = [];
  for (const { documentId, id, panels, type: ownType } of entries) {
    if (type && type !== ownType) continue;
    for (const { features, ...panel } of panels) {
      if (features?.length !== target.length || !isIn(panel, { node, chart })) continue;
      hits.push({ documentId, id, panels: [panel.panel], similarity: dot(target, features) });
    }
  }
  return hits.sort((a, b) => b.similarity - a.similarity).slice(0, SIMILAR_PANELS);
}
