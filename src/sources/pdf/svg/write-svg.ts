import { dataUrl } from '../../../core/data-url.ts';
import type { Box } from '../../../core/geometry.ts';
import { createSurface } from '../../../core/surface.ts';
import { rounded } from './traced-path.ts';

/** Numbers, colours and keywords. No text of the PDF is among them, so nothing needs escaping. */
type Attributes = Record<string, string | number | undefined>;

export interface Clip {
  box: Box;
  data: string;
  rule: string;
}

export type Shape = { clips: Clip[] } & (
  { path: Attributes } | { pixels: ImageData; x: number; y: number } | { group: Attributes; members: Shape[] }
);

const written = (attributes: Attributes): string =>
  Object.entries(attributes)
    .filter(([name, value]) => value !== undefined && !(name === 'opacity' && value === 1))
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('');

/** The shapes are in pixels, of which `scale` make a point. */
export async function writeSvg(shapes: Shape[], width: number, height: number, scale: number): Promise<Blob> {
  const size = { width: `${rounded(width / scale)}pt`, height: `${rounded(height / scale)}pt` };
  const spaces = { xmlns: 'http://www.w3.org/2000/svg', 'xmlns:xlink': 'http://www.w3.org/1999/xlink' };
  const lines = [`<svg${written({ ...spaces, ...size, viewBox: `0 0 ${width} ${height}` })}>`];
  let clipCount = 0;

  async function write(members: Shape[]): Promise<void> {
    let open: Clip[] = [];
    const enter = (clips: Clip[]): void => {
      const shared = open.filter((clip, i) => clip === clips[i]).length;
      if (shared < open.length) lines.push('</g>'.repeat(open.length - shared));
      for (const { data, rule } of clips.slice(shared)) {
        const id = `clip${++clipCount}`;
        lines.push(
          `<clipPath id="${id}"><path d="${data}" clip-rule="${rule}"/></clipPath><g clip-path="url(#${id})">`,
        );
      }
      open = clips;
    };
    for (const shape of members) {
      enter(shape.clips);
      if ('path' in shape) lines.push(`<path${written(shape.path)}/>`);
      else if ('pixels' in shape) lines.push(await image(shape.pixels, shape.x, shape.y));
      else {
        lines.push(`<g${written(shape.group)}>`);
        await write(shape.members);
        lines.push('</g>');
      }
    }
    enter([]);
  }

  await write(shapes);
  return new Blob(
    [...lines, '</svg>'].map((line) => `${line}\n`),
    { type: 'image/svg+xml' },
  );
}

async function image(pixels: ImageData, x: number, y: number): Promise<string> {
  const { width, height } = pixels;
  const { canvas, context } = createSurface(width, height);
  context.putImageData(pixels, 0, 0);
  const href = await dataUrl(await canvas.convertToBlob());
  canvas.width = 0;
  return `<image${written({ x, y, width, height, 'xlink:href': href })}/>`;
}
