/** Parts of a record before anything is known of them but their place. */
import type { Box, Quad } from '../core/geometry.ts';
import type { FoundFigure, Panel, TextLine } from './schema.ts';

export const plainPanel = (box: Box): Panel => ({ label: null, box, caption: null, modality: null });
export const plainLine = (quad: Quad): TextLine => ({ text: '', quad, confidence: 0, source: 'ocr', words: [] });

export function uncaptioned(page: number, box: Box): FoundFigure {
  return { number: null, page, box, rotation: 0, caption: null, mentions: [] };
}
