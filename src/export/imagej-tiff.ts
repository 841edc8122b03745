/** A plain RGB TIFF whose pixel size ImageJ reads. The writer of geotiff.js would place every picture on the globe. */
import type { Pixels } from '../core/pixels.ts';

const [ASCII, SHORT, LONG, RATIONAL] = [2, 3, 4, 5];
/** Where the values that are too long for their entries stand, and the pixels. */
const AT = { depths: 180, resolution: 188, description: 196, pixels: 256 };
/** By ImageJ's names. */
const UNITS = [
  ['mm', 1e-3],
  ['micron', 1e-6],
  ['nm', 1e-9],
] as const;
const DENOMINATOR = 1e6;

export function imagejTiff({ width, height, data }: Pixels, metresPerPixel: number): Uint8Array<ArrayBuffer> {
  const [unit, metres] = UNITS.find(([, size]) => metresPerPixel >= size / 100) ?? UNITS[2];
  const description = new TextEncoder().encode(`ImageJ=1.54\nunit=${unit}\n\0`);
  const entries = [
    [256, LONG, 1, width],
    [257, LONG, 1, height],
    [258, SHORT, 3, AT.depths],
    [259, SHORT, 1, 1], // not compressed
    [262, SHORT, 1, 2], // RGB
    [270, ASCII, description.length, AT.description],
    [273, LONG, 1, AT.pixels],
    [277, SHORT, 1, 3],
    [278, LONG, 1, height],
    [279, LONG, 1, 3 * width * height],
    [282, RATIONAL, 1, AT.resolution],
    [283, RATIONAL, 1, AT.resolution],
    [296, SHORT, 1, 1], // the unit is the description's
  ];
  const file = new Uint8Array(AT.pixels + 3 * width * height);
  const view = new DataView(file.buffer);
  file.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, entries.length]);
  entries.forEach(([tag, type, count, value], i) => {
    [tag + (type << 16), count, value].forEach((word, k) => view.setUint32(10 + 12 * i + 4 * k, word, true));
  });
  file.set([8, 0, 8, 0, 8, 0], AT.depths);
  view.setUint32(AT.resolution, Math.round((DENOMINATOR * metres) / metresPerPixel), true);
  view.setUint32(AT.resolution + 4, DENOMINATOR, true);
  file.set(description, AT.description);
  for (let from = 0, to = AT.pixels; from < data.length; from++) if (from % 4 < 3) file[to++] = data[from];
  return file;
}
