import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { bmp, difference, onWhite, patches, SIZE } from '../fixtures/pictures.ts';
import { tiff } from '../fixtures/tiff.ts';
import { analyse } from './harness.ts';

const white = await onWhite();
const clean = await white.clone().png().toBuffer();
const grey = await white.clone().greyscale().png().toBuffer();
const lossless = { compression: 'lzw' } as const;
const turned = () => white.clone().rotate(270).withMetadata({ orientation: 6 });
const levels = await sharp(grey).toColourspace('b-w').raw().toBuffer();
const sixteenBit = (gain: number) =>
  sharp(
    Uint16Array.from(levels, (level) => level * gain),
    { raw: { ...SIZE, channels: 1 } },
  ).toColourspace('grey16');

const rgb = await white.clone().raw().toBuffer();
const bytesOf = (samples: ArrayBufferView) => Buffer.from(samples.buffer as ArrayBuffer);
const withExtra = (samples: Uint8Array, channels: number, extra: (pixel: number) => number) =>
  Buffer.from([...levels.keys()].flatMap((i) => [...samples.subarray(i * channels, (i + 1) * channels), extra(i)]));
const RGB = { ...SIZE, colours: 2, perPixel: 3, bits: [8, 8, 8] };
const mirrored = (byte: number) => parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2);
const rowsOf = (bytes: Buffer) =>
  Array.from({ length: SIZE.height }, (_, y) =>
    bytes.subarray((y * bytes.length) / SIZE.height, ((y + 1) * bytes.length) / SIZE.height),
  );
/** As TIFF's predictor stores them. */
const steps = Uint16Array.from(levels, (level, i) => 257 * (level - (i % SIZE.width ? levels[i - 1] : 0)));
const bilevel = await sharp(grey).threshold(128).toColourspace('b-w').png().toBuffer();
const stretched = await sharp(grey)
  .linear(255 / (255 - 32), (-32 * 255) / (255 - 32))
  .png()
  .toBuffer();

const inColour = {
  'transparent.png': await patches().png().toBuffer(),
  'transparent.webp': await patches().webp({ lossless: true }).toBuffer(),
  'transparent.gif': await patches().gif().toBuffer(),
  'transparent.tif': await patches().tiff(lossless).toBuffer(),
  'plain.bmp': bmp(await white.clone().raw().toBuffer()),
  'UPPER.JPG': await white.clone().jpeg({ quality: 98, chromaSubsampling: '4:4:4' }).toBuffer(),
  'no extension': clean,
  'Рисунок 図 1.png': clean,
  'really a png.jpg': clean,
  'exif.jpg': await turned().jpeg({ quality: 98, chromaSubsampling: '4:4:4' }).toBuffer(),
  'turned.tif': await turned().tiff(lossless).toBuffer(),
  'deflate.tif': await white.clone().tiff({ compression: 'deflate' }).toBuffer(),
  'tiled.tif': await white
    .clone()
    .tiff({ ...lossless, tile: true, tileWidth: 32, tileHeight: 32 })
    .toBuffer(),
  'jpeg inside.tif': await white.clone().tiff({ quality: 98 }).toBuffer(),
  '16-bit.tif': await white.clone().toColourspace('rgb16').tiff(lossless).toBuffer(),
  'big.tif': await white
    .clone()
    .tiff({ ...lossless, bigtiff: true })
    .toBuffer(),
  'packbits.tif': await white.clone().tiff({ compression: 'packbits' }).toBuffer(),
  'exif.webp': await turned().webp({ lossless: true }).toBuffer(),
  'exif.png': await turned().png().toBuffer(),
  '16-bit.png': await white.clone().toColourspace('rgb16').png().toBuffer(),
  'fourth channel.tif': tiff([withExtra(rgb, 3, () => 0)], { ...RGB, perPixel: 4, bits: [8, 8, 8, 8], extra: 0 }),
  'planes.tif': tiff(
    [0, 1, 2].map((plane) => rgb.filter((_, i) => i % 3 === plane)),
    { ...RGB, planes: 2 },
  ),
  'old jpeg.tif': tiff([await white.clone().jpeg({ quality: 98, chromaSubsampling: '4:4:4' }).toBuffer()], {
    ...RGB,
    colours: 6,
    compression: 6,
  }),
  'cmyk jpeg.tif': await white.clone().toColourspace('cmyk').tiff({ quality: 98 }).toBuffer(),
  'cmyk.jpg': await white.clone().withIccProfile('cmyk').toColourspace('cmyk').jpeg({ quality: 98 }).toBuffer(),
  'cmyk.tif': await white.clone().toColourspace('cmyk').tiff(lossless).toBuffer(),
};
const inGrey = {
  '16-bit grey.tif': await sixteenBit(257).tiff(lossless).toBuffer(),
  '12-bit camera.tif': await sixteenBit(16).tiff(lossless).toBuffer(),
  '12-bit camera.png': await sixteenBit(16).png().toBuffer(),
  'hot pixel.tif': tiff([bytesOf(Uint16Array.from(levels, (level, i) => (i === 3000 ? 0xffff : 16 * level)))], {
    ...SIZE,
    bits: 16,
  }),
  'grey jpeg.tif': await sharp(grey).toColourspace('b-w').tiff({ quality: 98 }).toBuffer(),
  'grey and opacity.tif': tiff([withExtra(Buffer.alloc(levels.length), 1, (i) => 255 - levels[i])], {
    ...SIZE,
    perPixel: 2,
    bits: [8, 8],
    extra: 2,
  }),
  'float.tif': tiff([bytesOf(Float32Array.from(levels, (level) => level / 255))], { ...SIZE, bits: 32, format: 3 }),
  'fill order.tif': tiff([deflateSync(levels).map(mirrored)], { ...SIZE, compression: 8, fillOrder: 2 }),
  'big-endian.tif': tiff(
    rowsOf(bytesOf(steps).swap16()).map((row) => deflateSync(row)),
    { ...SIZE, bits: 16, compression: 8, predictor: 2, rowsPerStrip: 1 },
    'MM',
  ),
};
/** Each with what it should look like. */
const others = {
  'signed.tif': [
    tiff([bytesOf(Int16Array.from(levels, (level) => 8 * level - 1024))], { ...SIZE, bits: 16, format: 2 }),
    stretched,
  ],
  'fax.tif': [
    await sharp(bilevel).toColourspace('b-w').tiff({ compression: 'ccittfax4', bitdepth: 1 }).toBuffer(),
    bilevel,
  ],
  'padded strip.tif': [
    tiff([Buffer.concat([deflateSync(Buffer.alloc(1e6, 90)), Buffer.alloc(3)])], {
      width: 1000,
      height: 1000,
      compression: 8,
    }),
    await sharp({ create: { width: 1000, height: 1000, channels: 3, background: '#5a5a5a' } })
      .png()
      .toBuffer(),
  ],
};
const twoPages = await sharp([clean, grey], { join: { animated: true } })
  .tiff(lossless)
  .toBuffer();

let run: Awaited<ReturnType<typeof analyse>>;
beforeAll(async () => {
  run = await analyse(
    {
      ...inColour,
      ...inGrey,
      ...Object.fromEntries(Object.entries(others).map(([name, [file]]) => [name, file])),
      'pages.tiff': twoPages,
      'photo.tif': await sharp('example/cell.png').tiff(lossless).toBuffer(),
    },
    '--skip',
    'text,panels,classes',
    '--format',
    'zip',
  );
});

function crops(name: string) {
  const filter = (entry) => entry.name.includes('figures/');
  return Object.values(unzipSync(readFileSync(join(run.out, `${name}.zip`)), { filter }));
}

it.each(Object.keys({ ...inColour, ...inGrey }))('gives the same figure for %s as for a clean PNG', async (name) => {
  expect(run.records[name]?.figures, run.output).toMatchObject([{ number: null, page: 1, box: [0, 0, 96, 64] }]);
  // Printing inks cannot match a screen's colours exactly.
  const tolerance = name.startsWith('cmyk') ? 12 : 3;
  expect(await difference(crops(name)[0], name in inGrey ? grey : clean)).toBeLessThan(tolerance);
});

it.each(Object.entries(others))('shows %s as a viewer does', async (name, [, expected]) => {
  expect(run.records[name], run.output).toBeDefined();
  expect(await difference(crops(name)[0], expected)).toBeLessThan(1);
});

it('reads an LZW strip long enough to fill its table', async () => {
  expect(await difference(crops('photo.tif')[0], readFileSync('example/cell.png'))).toBe(0);
});

it('gives a figure for each page of a TIFF', async () => {
  expect(run.records['pages.tiff'].figures.map((figure) => figure.page)).toEqual([1, 2]);
  expect(await difference(crops('pages.tiff')[1], grey)).toBeLessThan(3);
});
