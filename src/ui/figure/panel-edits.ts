/** Splitting and merging panels, each as the edits of one step. */
import { boundsOf, centre, containsPoint, height, union, width, type Box, type Point } from '../../core/geometry.ts';
import { panelEdit, removal, type Edit } from '../../record/corrections.ts';
import { roundBox } from '../../record/coordinates.ts';
import type { Panel } from '../../record/schema.ts';

/** Cuts each panel that the stroke's middle lies in, along the stroke. The left or upper part stays that panel. */
export function splitEdits(panels: Panel[], stroke: Point[]): Edit[] {
  const bounds = boundsOf(stroke);
  const [middle, axis] = [centre(bounds), width(bounds) > height(bounds) ? 1 : 0];
  const panel = panels.find(({ box }) => containsPoint(box, middle));
  if (!panel) return [];
  const [first, second] = [axis + 2, axis].map((edge) => roundBox(panel.box.with(edge, middle[axis]) as Box));
  return [panelEdit(panel, { box: first }), { of: 'panels', adds: true, set: { box: second } }];
}

/** Across the panel's longer side. */
export function halvingStroke({ box }: Panel): Point[] {
  const [x, y] = centre(box);
  return width(box) > height(box)
    ? [
        [x, y - 1],
        [x, y + 1],
      ]
    : [
        [x - 1, y],
        [x + 1, y],
      ];
}

export function mergeEdits(panel: Panel, other: Panel): Edit[] {
  const label =
    [panel.label, other.label]
      .flatMap((it) => it?.split(',') ?? [])
      .sort()
      .join(',') || null;
  return [removal(panelEdit(other)), panelEdit(panel, { box: union([panel.box, other.box]), label })];
}
