/** Knowing a figure, panel or line again by where it stands, when its box may have moved a little. */
import { iou, type Box } from '../../core/geometry.ts';
import type { Figure, Panel } from '../../record/schema.ts';
import type { StoredFigure } from '../storage/rows.ts';

const SAME_PART_IOU = 0.5;
const SAME_FIGURE_IOU = 0.7;

type Origin = StoredFigure['origin'];

export function findByOrigin<T extends { origin: Origin }>(figures: Iterable<T>, { page, box }: Origin): T | undefined {
  return [...figures].find(({ origin }) => origin.page === page && iou(origin.box, box) >= SAME_FIGURE_IOU);
}

export const isSame = (a: Box, b: Box): boolean => iou(a, b) >= SAME_PART_IOU;

/** All of the panels when none is named, or when none of those named is left. */
export function panelsAt({ panels }: Figure, boxes: Box[] | null): Panel[] {
  const likest = (box: Box) =>
    panels.reduce((best, panel) => (iou(panel.box, box) > iou(best.box, box) ? panel : best));
  const named = new Set(boxes?.filter((box) => isSame(likest(box).box, box)).map(likest));
  return named.size ? panels.filter((panel) => named.has(panel)) : panels;
}
