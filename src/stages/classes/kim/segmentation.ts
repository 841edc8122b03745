/** Texture segmentation: keeps a figure's photographs, gels and filled shapes, and wipes out its text and lines. */
import type { Grey } from '../../../core/pixels.ts';
import { blobsOf, type InkBlob } from '../../../core/blobs.ts';

export const PAPER = 255;
/** Darker than this is ink, which allows for the noise of JPEG. */
export const INK = 240;

/** In pixels of the working copy. */
const LIMITS = {
  /** Sobel's response to a step of one grey level is 4. */
  edge: 4 * 60,
  /** A smooth area holds a square of this radius. The grey inside a stroke or a word does not. */
  core: 2,
  /** Gives back the rim that edges and erosion took, and bridges the edges within a photograph. */
  rim: 3,
  /** The least area of a sub-figure. */
  subFigure: 400,
};

export interface Segmentation {
  /** The figure with all but its smooth areas painted as paper. */
  texture: Grey;
  subFigures: InkBlob[];
}

export function segmentTexture(figure: Grey): Segmentation {
  const kept = fillHoles(dilate(erode(smoothInk(figure), LIMITS.core), LIMITS.rim));
  const texture = { ...figure, data: figure.data.map((level, i) => (kept.data[i] ? level : PAPER)) };
  return { texture, subFigures: blobsOf(texture, INK).filter((blob) => areaOf(blob) >= LIMITS.subFigure) };
}

/** The start and end of each of the blob's runs, as places in a picture `width` wide. */
export function* spansOf({ runs }: InkBlob, width: number): Generator<[start: number, end: number]> {
  for (let i = 0; i < runs.length; i += 3) yield [runs[i] * width + runs[i + 1], runs[i] * width + runs[i + 2]];
}

const areaOf = (blob: InkBlob): number => [...spansOf(blob, 0)].reduce((sum, [start, end]) => sum + end - start, 0);

/** A mask: 1 for ink that is no Sobel edge. */
function smoothInk({ width, height, data }: Grey): Grey {
  const mask = new Uint8Array(data.length);
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      if (data[i] >= INK) continue;
      const [above, below] = [i - width, i + width];
      const falling = data[below + 1] - data[above - 1];
      const rising = data[above + 1] - data[below - 1];
      const across = falling + rising + 2 * (data[i + 1] - data[i - 1]);
      const down = falling - rising + 2 * (data[below] - data[above]);
      mask[i] = Number(across ** 2 + down ** 2 < LIMITS.edge ** 2);
    }
  }
  return { width, height, data: mask };
}

const inverse = (mask: Grey): Grey => ({ ...mask, data: mask.data.map((bit) => 1 - bit) });
const erode = (mask: Grey, radius: number): Grey => inverse(dilate(inverse(mask), radius));
const dilate = (mask: Grey, radius: number): Grey => widenAndTranspose(widenAndTranspose(mask, radius), radius);

function widenAndTranspose({ width, height, data }: Grey, radius: number): Grey {
  const widened = new Uint8Array(data.length);
  for (let y = 0; y < height; y++) {
    for (let x = -radius, lastSet = -Infinity; x < width; x++) {
      if (x + radius < width && data[y * width + x + radius]) lastSet = x + radius;
      if (x >= 0 && lastSet >= x - radius) widened[x * height + y] = 1;
    }
  }
  return { width: height, height: width, data: widened };
}

/** Whatever an outline encloses belongs to it, however busy it is. */
function fillHoles(mask: Grey): Grey {
  const data = mask.data.slice();
  for (const gap of blobsOf(mask, 1)) {
    const [x0, y0, x1, y1] = gap.box;
    const isEnclosed = x0 > 0 && y0 > 0 && x1 < mask.width && y1 < mask.height;
    if (isEnclosed) for (const [start, end] of spansOf(gap, mask.width)) data.fill(1, start, end);
  }
  return { ...mask, data };
}
