/** The zoom and pan of a stage. */
import { useState } from 'react';
import type { Point } from '../../core/geometry';

const MARGIN = 28;
/** A small picture is enlarged no further than this to fit. */
const MAX_FIT = 3;
/** Relative to the fit. */
const ZOOM = { min: 0.5, max: 24 };

interface Size {
  width: number;
  height: number;
}

/** A point of the content appears at `scale` times its place, plus `x` and `y`. */
export interface View {
  scale: number;
  x: number;
  y: number;
}

export function useView(content: Size, frame: Size) {
  const room = (side: keyof Size) => Math.max(1, frame[side] - 2 * MARGIN) / content[side];
  const scale = Math.min(room('width'), room('height'), MAX_FIT);
  const fitted = {
    scale,
    x: (frame.width - scale * content.width) / 2,
    y: (frame.height - scale * content.height) / 2,
  };
  const [moved, setMoved] = useState<View | null>(null);
  // Some of the content always stays in sight.
  const keepInSight = (offset: number, side: keyof Size, scale: number) =>
    Math.min(Math.max(offset, 2 * MARGIN - scale * content[side]), frame[side] - 2 * MARGIN);
  const change = (next: (view: View) => View) =>
    setMoved((view) => {
      const { scale, x, y } = next(view ?? fitted);
      return { scale, x: keepInSight(x, 'width', scale), y: keepInSight(y, 'height', scale) };
    });

  return {
    view: moved ?? fitted,
    zoomLevel: (moved ?? fitted).scale / fitted.scale,
    fit: () => setMoved(null),
    pan: ([dx, dy]: Point) => change((view) => ({ ...view, x: view.x + dx, y: view.y + dy })),
    zoom: (factor: number, [x, y]: Point = [frame.width / 2, frame.height / 2]) =>
      change((view) => {
        const scale = Math.min(Math.max(view.scale * factor, ZOOM.min * fitted.scale), ZOOM.max * fitted.scale);
        return { scale, x: x - ((x - view.x) * scale) / view.scale, y: y - ((y - view.y) * scale) / view.scale };
      }),
  };
}
