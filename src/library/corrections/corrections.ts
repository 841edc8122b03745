/** What each correction does to a figure at once. Whatever needs the engine is marked stale. */
import { figureType } from '../../stages/classes/figure-type.ts';
import { certainModality } from '../../stages/classes/modality.ts';
import { plainPanel } from '../../record/blanks.ts';
import type { ClassParts } from '../../record/class-label.ts';
import { boundsOf, type Box, type Point, type Quad } from '../../core/geometry.ts';
import type { Figure, TextLine, Word } from '../../record/schema.ts';
import { withSubCaptions } from './sub-captions.ts';
import type { Stale, StoredFigure } from '../storage/rows.ts';

/** Panels and lines are named by where they are, which stays true when others come and go. */
export type Correction =
  | { kind: 'move-figure'; to: Box }
  | { kind: 'turn-figure' }
  | { kind: 'delete-figure' }
  | { kind: 'set-number'; number: string }
  | { kind: 'set-caption'; text: string }
  | { kind: 'add-panel'; box: Box }
  | { kind: 'move-panel'; box: Box; to: Box }
  | { kind: 'delete-panel'; box: Box }
  | { kind: 'set-label'; box: Box; label: string }
  | ({ kind: 'set-class'; box: Box } & ClassParts)
  | { kind: 'add-line'; quad: Quad }
  | { kind: 'move-line'; quad: Quad; to: Quad }
  | { kind: 'delete-line'; quad: Quad }
  | { kind: 'set-reading'; quad: Quad; text: string };

export const CHANGED_ELSEWHERE = 'The figure has changed in the meantime. Look at it again and repeat the change.';

export function applyCorrection(stored: StoredFigure, correction: Correction): StoredFigure {
  const draft = structuredClone(stored);
  const stale = change(draft, correction);
  if (stale && !draft.stale.includes(stale)) draft.stale.push(stale);
  return { ...draft, revision: crypto.randomUUID() };
}

function change(draft: StoredFigure, correction: Correction): Stale | undefined {
  const { figure, erased } = draft;
  const panelAt = (box: Box) => existing(figure.panels.find((panel) => String(panel.box) === String(box)));
  const lineAt = (quad: Quad) => existing(figure.text.find((line) => String(line.quad) === String(quad)));

  switch (correction.kind) {
    case 'move-figure':
      edit(figure, { box: correction.to });
      return 'artwork';
    case 'turn-figure':
      edit(figure, { rotation: ((figure.rotation + 90) % 360) as Figure['rotation'] });
      return 'artwork';
    case 'delete-figure':
      draft.deleted = true;
      return;
    case 'set-number':
      edit(figure, { number: correction.number.trim() || null });
      return;
    case 'set-caption': {
      const [left, , right, bottom] = figure.box;
      const unprinted = { label: '', page: figure.page, box: [left, bottom, right, bottom] as Box };
      const text = correction.text.trim();
      edit(figure, { caption: text ? { ...(figure.caption ?? unprinted), text } : null });
      figure.panels = withSubCaptions(figure);
      return;
    }
    case 'add-panel':
      edit(figure, { panels: [...figure.panels, { ...plainPanel(correction.box), edited: ['box'] }] });
      return 'classes';
    case 'move-panel':
      edit(panelAt(correction.box), { box: correction.to });
      erased.panels.push(correction.box);
      return 'classes';
    case 'delete-panel': {
      const gone = panelAt(correction.box);
      const rest = figure.panels.filter((panel) => panel !== gone);
      edit(figure, { panels: rest.length ? rest : [plainPanel(figure.box)] });
      erased.panels.push(correction.box);
      return 'classes';
    }
    case 'set-label':
      edit(panelAt(correction.box), { label: correction.label.trim() || null });
      figure.panels = withSubCaptions(figure);
      return;
    case 'set-class': {
      const { box, code, subclass } = correction;
      edit(panelAt(box), { modality: { ...certainModality(code), ...(subclass && { subclass }) } });
      figure.type = figureType(figure.panels);
      return;
    }
    case 'add-line': {
      const line: TextLine = { text: '', quad: correction.quad, confidence: 0, source: 'ocr', words: [] };
      edit(figure, { text: [...figure.text, { ...line, edited: ['quad'] }] });
      return 'readings';
    }
    case 'move-line': {
      const line = lineAt(correction.quad);
      edit(line, { quad: correction.to });
      line.words = spreadWords(line.text, line.quad);
      erased.text.push(boundsOf(correction.quad));
      return 'readings';
    }
    case 'delete-line': {
      const gone = lineAt(correction.quad);
      edit(figure, { text: figure.text.filter((line) => line !== gone) });
      erased.text.push(boundsOf(correction.quad));
      return;
    }
    case 'set-reading': {
      const line = lineAt(correction.quad);
      edit(line, { text: correction.text.trim().replace(/\s+/g, ' ') });
      const words = spreadWords(line.text, line.quad);
      const sameWords = words.length === line.words.length;
      line.words = sameWords ? line.words.map(({ quad }, index) => ({ text: words[index].text, quad })) : words;
      line.confidence = 1;
      return;
    }
  }
}

function edit<T extends { edited?: string[] }>(part: T, fields: Partial<T>): void {
  Object.assign(part, fields, { edited: [...new Set([...(part.edited ?? []), ...Object.keys(fields)])] });
}

function existing<T>(part: T | undefined): T {
  if (!part) throw new Error(CHANGED_ELSEWHERE);
  return part;
}

/** Gives each word the share of the line that its characters take. */
function spreadWords(text: string, [topLeft, topRight, bottomRight, bottomLeft]: Quad): Word[] {
  const along = (from: Point, to: Point, at: number): Point => [
    from[0] + ((to[0] - from[0]) * at) / text.length,
    from[1] + ((to[1] - from[1]) * at) / text.length,
  ];
  const top = (at: number) => along(topLeft, topRight, at);
  const bottom = (at: number) => along(bottomLeft, bottomRight, at);
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index: start }) => {
    const end = start + word.length;
    return { text: word, quad: [top(start), top(end), bottom(end), bottom(start)] };
  });
}
