/** The zoom and pan of a stage. */
import { useState } from 'react';
import { centre, type Box, type Point } from '../../core/geometry.ts';

/** In screen pixels. */
const MARGIN = 30;
const READING_WIDTH = 860;
/** A small picture is enlarged no further than this to fit. */
const MAX_FIT = 3;
/** Relative to the fit. */
const ZOOM = { min: 0.5, max: 24 };

export interface Size {
  width: number;
  height: number;
}

/** A point of the content appears at `scale` times its place, plus `x` and `y`. */
export interface View {
  scale: number;
  x: number;
  y: number;
}

export function useView(content: Size, frame: Size, spotlight?: Box) {
  const room = (side: keyof Size) => Math.max(1, frame[side] - 2 * MARGIN) / content[side];
  const scale = Math.min(room('width'), room('height'), MAX_FIT);
  const fitted = {
    scale,
    x: (frame.width - scale * content.width) / 2,
    y: (frame.height - scale * content.height) / 2,
  };
  // Until the user zooms or pans, the view follows the size of the frame.
  const [moved, setMoved] = useState<View | 'fitted' | null>(null);
  const [shownSpotlight, setShownSpotlight] = useState(spotlight);
  if (spotlight !== shownSpotlight) {
    setShownSpotlight(spotlight);
    setMoved(null);
  }
  const resolve = (view: typeof moved): View => {
    if (view === null && spotlight) return closeUp(centre(spotlight), content, frame);
    return view === null || view === 'fitted' ? fitted : view;
  };
  // Some of the content always stays in sight.
  const keepInSight = (offset: number, side: keyof Size, scale: number) =>
    Math.min(Math.max(offset, 2 * MARGIN - scale * content[side]), frame[side] - 2 * MARGIN);
  const change = (next: (view: View) => View) =>
    setMoved((view) => {
      const { scale, x, y } = next(resolve(view));
      return { scale, x: keepInSight(x, 'width', scale), y: keepInSight(y, 'height', scale) };
    });

  return {
    view: resolve(moved),
    zoomLevel: resolve(moved).scale / fitted.scale,
    fit: () => setMoved('fitted'),
    pan: ([dx, dy]: Point) => change((view) => ({ ...view, x: view.x + dx, y: view.y + dy })),
    /** Pans no further than it takes to bring a point of the content well into the frame. */
    reveal: (point: Point) =>
      change((view) => {
        const shifted = (offset: number, at: number, side: keyof Size) =>
          Math.min(Math.max(offset + view.scale * at, 2 * MARGIN), frame[side] - 2 * MARGIN) - view.scale * at;
        return { ...view, x: shifted(view.x, point[0], 'width'), y: shifted(view.y, point[1], 'height') };
      }),
    zoom: (factor: number, [x, y]: Point = [frame.width / 2, frame.height / 2]) =>
      change((view) => {
        const scale = Math.min(Math.max(view.scale * factor, ZOOM.min * fitted.scale), ZOOM.max * fitted.scale);
        return { scale, x: x - ((x - view.x) * scale) / view.scale, y: y - ((y - view.y) * scale) / view.scale };
      }),
  };
}

/** Large enough to read a page's text, with the point as near the middle as the content's edges allow. */
function closeUp([x, y]: Point, content: Size, frame: Size): View {
  const scale = READING_WIDTH / content.width;
  const offset = (at: number, side: keyof Size) => {
    const spare = frame[side] - scale * content[side];
    return spare > 0 ? spare / 2 : Math.min(Math.max(frame[side] / 2 - scale * at, spare - MARGIN), MARGIN);
  };
  return { scale, x: offset(x, 'width'), y: offset(y, 'height') };
}
