import { polygonArea } from 'd3-polygon';
import { boundsOf, height, width, type Point, type Quad } from '../core/geometry.ts';

const round = (value: number): number => Math.round(value * 100) / 100;

/** COCO's `bbox`, `area` and `segmentation` for the part of `quad` that lies in the image. Null if none does. */
export function outline(quad: Quad, size: { width: number; height: number }) {
  const polygon = clip(clip(quad, 0, size.width), 1, size.height).map(([x, y]): Point => [round(x), round(y)]);
  const area = polygon.length > 2 ? round(Math.abs(polygonArea(polygon))) : 0;
  if (area === 0) return null;
  const box = boundsOf(polygon);
  return { bbox: [box[0], box[1], width(box), height(box)].map(round), area, segmentation: [polygon.flat()] };
}

/** The part of a polygon from 0 to `limit` along one axis. */
function clip(polygon: Point[], axis: 0 | 1, limit: number): Point[] {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const crossings = [0, limit]
      .map((edge) => (edge - from[axis]) / (to[axis] - from[axis]))
      .filter((share) => share > 0 && share < 1)
      .sort((a, b) => a - b)
      .map((share): Point => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    const kept = from[axis] >= 0 && from[axis] <= limit ? [from, ...crossings] : crossings;
    // Rounding errors must not put a crossing beyond its edge.
    return kept.map((point) => point.with(axis, Math.min(Math.max(point[axis], 0), limit)) as Point);
  });
}
