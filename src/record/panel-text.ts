import { boundsOf, centre, containsPoint, type Box } from '../core/geometry.ts';
import type { TextLine } from './schema.ts';

/** A line belongs to the panels that its middle lies in. */
export const liesIn = (line: TextLine, { box }: { box: Box }): boolean =>
  containsPoint(box, centre(boundsOf(line.quad)));
