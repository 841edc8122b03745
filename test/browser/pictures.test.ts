import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { bmp, difference, onWhite, patches, SIZE } from '../fixtures/pictures.ts';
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
  'cmyk.jpg': await white.clone().withIccProfile('cmyk').toColourspace('cmyk').jpeg({ quality: 98 }).toBuffer(),
  'cmyk.tif': await white.clone().toColourspace('cmyk').tiff(lossless).toBuffer(),
};
const inGrey = {
  '16-bit grey.tif': await sixteenBit(257).tiff(lossless).toBuffer(),
  '12-bit camera.tif': await sixteenBit(16).tiff(lossless).toBuffer(),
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

it('reads an LZW strip long enough to fill its table', async () => {
  expect(await difference(crops('photo.tif')[0], readFileSync('example/cell.png'))).toBe(0);
});

it('gives a figure for each page of a TIFF', async () => {
  expect(run.records['pages.tiff'].figures.map((figure) => figure.page)).toEqual([1, 2]);
  expect(await difference(crops('pages.tiff')[1], grey)).toBeLessThan(3);
});
