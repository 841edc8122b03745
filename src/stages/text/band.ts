import { boundsOf, distance, invert, mapPoint, mapQuad, quadOf, shareInside } from '../../core/geometry.ts';
import type { Box, Matrix, Point, Quad } from '../../core/geometry.ts';

/** A turned rectangle round a line or a word. */
export interface Band {
  centre: Point;
  length: number;
  height: number;
  /** The reading direction in radians: 0 is rightwards, -π/2 upwards. */
  angle: number;
}

/** From the band's own frame (origin at its centre, x as it reads) to the picture. */
export function frameOf({ centre, angle }: Pick<Band, 'centre' | 'angle'>): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, -sin, cos, ...centre];
}

function ownBox({ length, height }: Band): Box {
  return [-length / 2, -height / 2, length / 2, height / 2];
}

export function quadOfBand(band: Band): Quad {
  return mapQuad(frameOf(band), quadOf(ownBox(band)));
}

export function bandOfQuad([a, b, c, d]: Quad): Band {
  return {
    centre: [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2],
    length: distance(a, b),
    height: distance(a, d),
    angle: Math.atan2(b[1] - a[1], b[0] - a[0]),
  };
}

/** The bounds of `points` in the band's own frame. */
export function boundsAlong(band: Pick<Band, 'centre' | 'angle'>, points: readonly Point[]): Box {
  const toBand = invert(frameOf(band));
  return boundsOf(points.map((point) => mapPoint(toBand, point)));
}

/** The smallest band at this angle that holds `points`. */
export function bandAround(points: readonly Point[], angle: number): Band {
  const origin = { centre: points[0], angle };
  const [x0, y0, x1, y1] = boundsAlong(origin, points);
  return { centre: mapPoint(frameOf(origin), [(x0 + x1) / 2, (y0 + y1) / 2]), length: x1 - x0, height: y1 - y0, angle };
}

/** The same rectangle, read after so many clockwise quarter turns. */
export function turned<B extends Band>(band: B, quarters: number): B {
  const [length, height] = quarters % 2 ? [band.height, band.length] : [band.length, band.height];
  return { ...band, length, height, angle: band.angle + (quarters * Math.PI) / 2 };
}

export function areApart(a: Band, b: Band): boolean {
  const reach = (a.length + a.height + b.length + b.height) / 2;
  return Math.abs(a.centre[0] - b.centre[0]) > reach || Math.abs(a.centre[1] - b.centre[1]) > reach;
}

/** The share of `band` that lies on `cover`; exact when they are parallel or at right angles. */
export function shareOn(band: Band, cover: Band): number {
  return areApart(band, cover) ? 0 : shareInside(boundsAlong(cover, quadOfBand(band)), ownBox(cover));
}

/** Whether either lies mostly on the other. */
export function coincide(a: Band, b: Band): boolean {
  return shareOn(a, b) > 0.5 || shareOn(b, a) > 0.5;
}
