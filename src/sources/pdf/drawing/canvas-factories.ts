/**
 * Canvases and filters for pdf.js without a DOM. It draws soft masks through SVG filters, which
 * a worker lacks: here a filter is a function on pixels, applied to the next picture drawn after it is set.
 */
import { createSurface, type Surface } from '../../../core/surface.ts';

type Filter = (rgba: Uint8ClampedArray) => void;
type Table = Uint8Array | null | undefined;

const filters = new Map<string, Filter>();

function register(name: string, filter: Filter): string {
  filters.set(name, filter);
  return name;
}

export class FilterFactory {
  addLuminosityFilter(table: Table): string {
    return register(`luminosity ${table?.join()}`, (rgba) => {
      for (let i = 0; i < rgba.length; i += 4) {
        const luminosity = (77 * rgba[i] + 151 * rgba[i + 1] + 28 * rgba[i + 2]) >> 8;
        rgba[i + 3] = table ? table[luminosity] : luminosity;
      }
    });
  }

  addAlphaFilter(table: Uint8Array): string {
    return register(`alpha ${table.join()}`, (rgba) => {
      for (let i = 3; i < rgba.length; i += 4) rgba[i] = table[rgba[i]];
    });
  }

  /** Without a filter, pdf.js applies a transfer function by itself, to colours as well as pictures. */
  addFilter(): string {
    return 'none';
  }

  /** Without a filter, pdf.js works out a knockout group's mask by itself. */
  addKnockoutFilter(): string {
    return 'none';
  }

  destroy(): void {
    filters.clear();
  }
}

function filtered(source: OffscreenCanvas | ImageBitmap, filter: Filter): OffscreenCanvas {
  const { width, height } = source;
  const { canvas, context } = createSurface(width, height);
  context.drawImage(source, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  filter(pixels.data);
  context.putImageData(pixels, 0, 0);
  return canvas;
}

export class CanvasFactory {
  create(width: number, height: number): Surface {
    const surface = createSurface(width, height);
    const draw = surface.context.drawImage.bind(surface.context) as (source: unknown, ...place: number[]) => void;
    let pending = 'none';
    Object.defineProperties(surface.context, {
      filter: { get: () => pending, set: (name: string) => (pending = name) },
      drawImage: {
        writable: true,
        value(source: OffscreenCanvas, ...place: number[]) {
          const filter = filters.get(pending);
          pending = 'none';
          if (!filter) return draw(source, ...place);
          const copy = filtered(source, filter);
          draw(copy, ...place);
          copy.width = 0;
        },
      },
    });
    return surface;
  }

  getNoAlphaContext(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D | null {
    return canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  }

  reset({ canvas }: Surface, width: number, height: number): void {
    canvas.width = width;
    canvas.height = height;
  }

  destroy(surface: Surface): void {
    this.reset(surface, 0, 0);
  }
}
