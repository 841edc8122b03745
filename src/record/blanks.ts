/** Parts of a record before anything is known of them but their place. */
import type { Box } from '../core/geometry.ts';
import type { Figure, FoundFigure, Panel } from './schema.ts';

export const plainPanel = (box: Box): Panel => ({ label: null, box, caption: null, modality: null });

export function uncaptioned(page: number, box: Box): FoundFigure {
  return { number: null, page, box, rotation: 0, caption: null, mentions: [] };
}

export function plainFigure(page: number, box: Box): Figure {
  return { ...uncaptioned(page, box), type: null, panels: [plainPanel(box)], text: [] };
}
