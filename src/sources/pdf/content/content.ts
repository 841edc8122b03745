/** What a page shows, as plain data. Coordinates are points from the top left of the page as displayed. */
import type { Box, Quad } from '../../../core/geometry.ts';

export interface RunWord {
  text: string;
  quad: Quad;
}

/** Glyphs that follow one another on one baseline, with no gap much wider than a space. */
export interface TextRun {
  words: RunWord[];
  quad: Quad;
  /** The reading direction, in degrees clockwise from the x axis. */
  angle: number;
  /** The font and size of most of its glyphs. */
  font: string;
  size: number;
  /** The font of its first glyph. */
  firstFont: string;
  /** False for text in an invisible mode, under an opaque shape or white on bare paper. A scan's text layer is such. */
  visible: boolean;
}

/** Anything painted that is not text, cut to its clip. */
export interface Mark {
  /** A `block` is a filled rectangle or a level or plumb line, and a `drawing` any other shape. */
  kind: 'picture' | 'drawing' | 'block';
  box: Box;
  /** For a picture, its pixels per point along the page's x and y axes. */
  density?: [x: number, y: number];
}

export interface PageContent {
  width: number;
  height: number;
  /** In the order in which they are painted. */
  runs: TextRun[];
  marks: Mark[];
}
