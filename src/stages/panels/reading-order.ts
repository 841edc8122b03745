import { centre, type Box } from '../../core/geometry.ts';

/** Row by row, from the left. */
export function inReadingOrder<T extends { box: Box }>(panels: T[]): T[] {
  const rows: T[][] = [];
  for (const panel of panels.toSorted((a, b) => a.box[1] - b.box[1])) {
    const row = rows.at(-1);
    if (row?.every(({ box }) => panel.box[1] < centre(box)[1])) row.push(panel);
    else rows.push([panel]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}
