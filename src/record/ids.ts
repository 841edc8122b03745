/** Ids read like citations: "fig-2", "fig-s1", "fig-2b". Once given they are kept, whatever becomes of the number. */
import type { FoundFigure } from './schema.ts';

const MAX_CHARACTERS = 24;

/** Gives the first id of `candidate(1)`, `candidate(2)`… that is free, and marks it as taken. */
function takeId(taken: Set<string>, candidate: (attempt: number) => string): string {
  let attempt = 1;
  while (taken.has(candidate(attempt))) attempt++;
  const id = candidate(attempt);
  taken.add(id);
  return id;
}

/** Has no hyphen, and no letter straight after a digit, so Figure 1a never shares an id with panel a of Figure 1. */
function slugOf(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .toLowerCase()
      .match(/[a-z]+\d*|\d+/g) ?? [];
  return words.join('.').slice(0, MAX_CHARACTERS).replace(/\.$/, '');
}

export function newFigureId({ number, page }: Pick<FoundFigure, 'number' | 'page'>, taken: Set<string>): string {
  const stem = `fig-${slugOf(number ?? '') || `page${page}`}`;
  return takeId(taken, (attempt) => (attempt === 1 ? stem : `${stem}_${attempt}`));
}

/** Null when the label cannot name a panel. */
export function letteredPanelId(figureId: string, label: string | null): string | null {
  const slug = slugOf(label ?? '');
  return slug ? figureId + (/\d[a-z]/.test(figureId.at(-1) + slug[0]) ? '' : '-') + slug : null;
}

export const newPanelId = (figureId: string, taken: Set<string>): string => takeId(taken, (n) => `${figureId}-${n}`);

/** Unique within its figure. */
export const newLineId = (taken: Set<string>): string => takeId(taken, (n) => `t${taken.size + n}`);
