/** Turns a glyph of one font into what another font's might be. */
import { sum } from '../../src/core/collections.ts';
import type { Matrix } from '../../src/core/geometry.ts';
import {
  areaOf,
  contoursOfBitmap,
  inkOf,
  transformed,
  type Contour,
  type Outline,
} from '../../src/sources/pdf/text/glyphs/outline.ts';
import { MARKERS } from '../../src/sources/pdf/text/glyphs/alphabet.ts';
import { fill } from '../../src/sources/pdf/text/glyphs/raster.ts';

/** From 0 to 1. */
export type Random = () => number;

/** Symbol fonts draw these at any size and height, for the typesetter to scale and raise. */
const FLOATING = '′″*°∘®©™';
/** Maths fonts hold these in large sizes too, hanging from the baseline. */
const HANGING = '()[]{}⟨⟩∫√ΣΠ';
/** A slant would not leave these what they are. */
const UPRIGHT = /[^\p{L}\p{N}]/u;

export function distort(text: string, { contours, advance }: Outline, random: Random): Outline {
  const around = (reach: number): number => reach * (random() + random() - 1);
  const between = (least: number, most: number): number => least + (most - least) * random();
  let shape = embolden(warp(contours, around), around(0.016));
  const [x0, y0, x1, y1] = inkOf(shape);

  let size = Math.exp(around(random() < 0.15 ? 0.45 : 0.15));
  let rise = around(UPRIGHT.test(text) ? 0.09 : 0.03);
  const standAt = (bottom: number, height: number): void => {
    size = height / (y1 - y0);
    rise = bottom - size * y0;
  };
  if (FLOATING.includes(text) && random() < 0.35) standAt(between(0, 0.3), between(0.35, 0.58));
  if (MARKERS.includes(text) && random() < 0.6) standAt(between(-0.12, 0.08), between(0.45, 0.85));
  if (HANGING.includes(text) && random() < 0.15) standAt(-between(0.9, 1.8), between(1, 2));

  const across = size * Math.exp(around(random() < 0.15 ? 0.5 : 0.17));
  const slant = UPRIGHT.test(text) || random() < 0.75 ? around(0.04) : between(-0.04, 0.22);
  shape = transformed(shape, [across, 0, slant * size, size, 0, rise]);
  const spacing = random() < 0.2 && !'-–—−_'.includes(text) ? between(0, 0.4) : advance - (x1 - x0) + around(0.04);
  return {
    contours: random() < 0.15 ? asBitmap(shape, between(36, 100)) : shape,
    advance: across * (x1 - x0 + spacing),
  };
}

/** Moves the middle of the glyph against its edges. */
function warp(contours: Contour[], around: (reach: number) => number): Contour[] {
  const [x0, y0, x1, y1] = inkOf(contours);
  const [width, height] = [x1 - x0, y1 - y0];
  const [wide, high, bow, sag, taper] = [0.3, 0.3, 0.2, 0.2, 0.2].map(around);
  return contours.map((points) =>
    points.map((value, i) => {
      const u = (points[i & ~1] - x0) / width;
      const v = (points[i | 1] - y0) / height;
      return i % 2
        ? value + height * (high * v * (1 - v) + sag * u * (1 - u))
        : value + width * (wide * u * (1 - u) + bow * v * (1 - v) + taper * (u - 0.5) * (v - 0.5));
    }),
  );
}

/** Moves every edge outwards by `amount`, or inwards by up to a third of the strokes' width. */
function embolden(contours: Contour[], amount: number): Contour[] {
  const area = sum(contours, areaOf);
  let length = 0;
  for (const points of contours) {
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = [points.at(i - 2) ?? 0, points.at(i - 1) ?? 0];
      length += Math.hypot(points[i] - x, points[i + 1] - y);
    }
  }
  const step = Math.sign(area) * Math.max(amount, (-0.5 * Math.abs(area)) / length);
  return contours.map((points) => {
    const normalBefore = (i: number): number[] => {
      const [dx, dy] = [0, 1].map((axis) => points[(i + axis) % points.length] - (points.at(i + axis - 2) ?? 0));
      const norm = Math.hypot(dx, dy) || 1;
      return [dy / norm, -dx / norm];
    };
    const normals = Array.from({ length: points.length / 2 + 1 }, (_, i) => normalBefore(2 * i));
    return points.map((value, i) => {
      const [before, after] = [normals[i >> 1], normals[(i >> 1) + 1]];
      const mitre = Math.max(0.7, 1 + before[0] * after[0] + before[1] * after[1]);
      return value + (step * (before[i & 1] + after[i & 1])) / mitre;
    });
  });
}

/** As in a Type 3 font made for a printer. */
function asBitmap(contours: Contour[], pixelsPerEm: number): Contour[] {
  const [x0, y0, x1, y1] = inkOf(contours);
  const [width, height] = [x1 - x0, y1 - y0].map((side) => Math.ceil(side * pixelsPerEm) + 3);
  const cover = fill(
    contours,
    [pixelsPerEm, 0, 0, pixelsPerEm, 1 - x0 * pixelsPerEm, 1 - y0 * pixelsPerEm],
    width,
    height,
  );
  const pixel = 1 / pixelsPerEm;
  const back: Matrix = [pixel, 0, 0, pixel, x0 - pixel, y0 - pixel];
  const bitmap = contoursOfBitmap(width, height, (x, y) => cover[y * width + x] > 0.4);
  return bitmap.length ? transformed(bitmap, back) : contours;
}
