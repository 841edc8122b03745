import type { Grey } from '../core/pixels.ts';
import type { TextLine } from '../record/schema.ts';

/** Reads upright, dark-on-light text with tesseract.js. Quads are in the image's pixels. */
export type Tesseract = (image: Grey, layout: 'line' | 'page') => Promise<TextLine[]>;
