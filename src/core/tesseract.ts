import type { Grey } from './pixels';
import type { TextLine } from './record';

/** Reads upright, dark-on-light text with tesseract.js. Quads are in the image's pixels. */
export type Tesseract = (image: Grey, layout: 'line' | 'page') => Promise<TextLine[]>;
