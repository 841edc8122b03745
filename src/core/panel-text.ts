import { boundsOf, centre, containsPoint } from './geometry';
import type { Panel, TextLine } from './record';

/** A line belongs to the panels that its middle lies in. */
export const liesIn = (line: TextLine, panel: Panel): boolean => containsPoint(panel.box, centre(boundsOf(line.quad)));
