/** Plants altered copies among real tiles. Every copy is re-toned, resized and compressed again. */
import { area, compose, TURNS, type Box, type Matrix } from '../../src/core/geometry.ts';
import { toGrey, type Pixels } from '../../src/core/pixels.ts';
import { median, quantile } from '../../src/core/statistics.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { decode, encoder, type Tile } from './tiles.ts';

export const ALTERATIONS = [
  'cropped',
  'stretched',
  'small overlap',
  'odd angle',
  'recoloured',
  'twice compressed',
  'pasted',
  'cloned',
] as const;
type Alteration = (typeof ALTERATIONS)[number];

export interface Planted {
  alteration: Alteration;
  isBlot: boolean;
  /** Indices of tiles, which are the same for a clone. */
  source: number;
  copy: number;
  /** The tile that the copy was pasted into, which it also matches. */
  host?: number;
  /** The region of the copy that was copied, and where it came from. */
  region: Box;
  toSource: Matrix;
}

interface Copy extends Pick<Planted, 'region' | 'toSource'> {
  pixels: Pixels;
}

/** Wide, and mostly a light grey on which something darker lies. */
export function looksLikeBlot(pixels: Pixels): boolean {
  const { data } = toGrey(pixels);
  const tint = median(
    data.filter((_, i) => i < 2000).map((_, i) => Math.abs(pixels.data[4 * i] - pixels.data[4 * i + 2])),
  );
  return (
    pixels.width > 1.8 * pixels.height &&
    tint < 12 &&
    quantile(data, 0.9) - median(data) < 0.5 * (median(data) - quantile(data, 0.03))
  );
}

/** A blank or a line drawing gives nobody anything to reuse. */
function isWorthCopying(pixels: Pixels): boolean {
  const { data } = toGrey(pixels);
  const isLarge = Math.min(pixels.width, pixels.height) >= 20 && data.length >= 3000;
  return isLarge && quantile(data, 0.97) - quantile(data, 0.03) > 50 && (median(data) < 250 || looksLikeBlot(pixels));
}

/** Changes `tiles`. A copy goes into its own paper or another in turn, and `share` of the tiles that are worth it are copied. */
export async function plant(
  tiles: Tile[],
  share: { blots: number; pictures: number },
  seed: number,
): Promise<Planted[]> {
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => low + (high - low) * random();
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
  const originals = tiles.map((tile) => ({ ...tile, isBlot: looksLikeBlot(tile.pixels) }));
  const planted: Planted[] = [];
  for (const [source, { pixels, paper, name, isBlot }] of originals.entries()) {
    if (!isWorthCopying(pixels) || random() > share[isBlot ? 'blots' : 'pictures']) continue;
    const alteration = pick(ALTERATIONS.filter((it) => !isBlot || it !== 'odd angle'));
    const quality = (): number => Math.round(between(70, 92));
    let made = altered(pixels, alteration, isBlot, between);
    let home = random() < 0.5 ? paper : pick(originals).paper;
    let host: number | undefined;
    if (alteration === 'small overlap') {
      const kept = warp(pixels, [1, 0, 0, 1, 0, 0], Math.round(0.58 * pixels.width), pixels.height);
      tiles[source] = { ...tiles[source], pixels: kept };
    } else if (alteration === 'pasted' || alteration === 'cloned') {
      const hosts = [...originals.keys()].filter(
        (i) => i !== source && originals[i].paper === paper && originals[i].isBlot === isBlot,
      );
      host = alteration === 'cloned' ? source : pick(hosts);
      const pasted = host !== undefined && paste(pixels, originals[host].pixels, isBlot, between);
      if (!pasted) continue;
      [made, home] = [pasted, paper];
    }
    if (alteration === 'twice compressed') made.pixels = await compressed(made.pixels, Math.round(between(40, 60)), 3);
    const copy = alteration === 'cloned' ? source : tiles.length;
    tiles[copy] = {
      paper: home,
      name: `${name} ${alteration}`,
      pixels: await compressed(made.pixels, quality(), 0),
    };
    planted.push({ alteration, isBlot, source, copy, host, region: made.region, toSource: made.toSource });
  }
  return planted;
}

type Between = (low: number, high: number) => number;

function altered(pixels: Pixels, alteration: Alteration, isBlot: boolean, between: Between): Copy {
  let [w, h] = [pixels.width * between(0.55, 1), pixels.height * between(isBlot ? 0.8 : 0.55, 1)];
  let [x, y] = [between(0, pixels.width - w), between(0, pixels.height - h)];
  let turn = TURNS[([0, 0, 180, isBlot ? 0 : 90, isBlot ? 180 : 270] as const)[Math.floor(between(0, 5))]];
  // The source will keep its left 58 %, so that the two share 28 % of each, or less.
  if (alteration === 'small overlap') [x, w] = [0.42 * pixels.width, 0.58 * pixels.width];
  if (alteration === 'odd angle') {
    const angle = between(0, 2 * Math.PI);
    turn = [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];
    w = h = 0.7 * Math.min(pixels.width, pixels.height);
    [x, y] = [(pixels.width - w) / 2, (pixels.height - h) / 2];
  }
  const scale = 1.45 ** between(-1, 1);
  const stretch =
    (alteration === 'stretched' ? between(1.3, 1.9) : between(1, 1.15)) ** (between(0, 1) < 0.5 ? 0.5 : -0.5);
  const [across, down] = [scale * stretch, scale / stretch];
  const isSideways = turn[0] === 0;
  const [columns, rows] = [Math.round((isSideways ? h : w) * across), Math.round((isSideways ? w : h) * down)];
  const mirror = between(0, 1) < 0.4 ? -1 : 1;
  const centred: Matrix = [mirror / across, 0, 0, 1 / down, (-mirror * columns) / 2 / across, -rows / 2 / down];
  const toSource = compose([1, 0, 0, 1, x + w / 2, y + h / 2], compose(turn, centred));
  const copy = warp(pixels, toSource, columns, rows);
  const [gamma, gain, lift] = [1.4 ** between(-1, 1), between(0.75, 1.2), between(-15, 20)];
  const tints =
    alteration === 'recoloured' && !isBlot ? [between(0, 1), between(0, 1), 1].sort(() => between(-1, 1)) : undefined;
  const tone = Uint8ClampedArray.from({ length: 256 }, (_, v) => 255 * (v / 255) ** gamma * gain + lift);
  if (alteration === 'recoloured' && isBlot) tone.set(tone.map((v) => 255 - v));
  for (let i = 0; i < copy.data.length; i += 4) {
    const mean = Math.round((copy.data[i] + copy.data[i + 1] + copy.data[i + 2]) / 3);
    for (let c = 0; c < 3; c++) copy.data[i + c] = tints ? tints[c] * tone[mean] : tone[copy.data[i + c]];
  }
  return { pixels: copy, region: [0, 0, columns, rows], toSource };
}

/** The boldest band, or the busiest part of a picture, goes into `host` at the same size, with a soft edge. */
function paste(pixels: Pixels, host: Pixels, isBlot: boolean, between: Between): Copy | undefined {
  const [w, h] = isBlot ? [1.5 * pixels.height, 0.9 * pixels.height] : [0.3 * pixels.width, 0.3 * pixels.height];
  if (2.2 * w > Math.min(pixels.width, host.width) || h > host.height) return undefined;
  const starts = Array.from({ length: 6 }, () => [between(0, pixels.width - w), between(0, pixels.height - h)]);
  const contrast = ([x, y]: number[]): number => {
    const { data } = toGrey(warp(pixels, [w / 16, 0, 0, h / 16, x, y], 16, 16));
    return quantile(data, 0.9) - quantile(data, 0.1);
  };
  const [x, y] = starts.sort((a, b) => contrast(b) - contrast(a))[0];
  const apart =
    host !== pixels
      ? between(0, host.width - w)
      : x > (host.width - w) / 2
        ? between(0, x - w)
        : between(x + w, host.width - w);
  const [left, top] = [apart, between(0, host.height - h)];
  const region: Box = [left, top, left + w, top + h];
  if (left < 0 || region[2] > host.width || area(region) < 900) return undefined;
  const toSource: Matrix = between(0, 1) < 0.4 ? [-1, 0, 0, 1, x + w + left, y - top] : [1, 0, 0, 1, x - left, y - top];
  const [patch, data] = [warp(pixels, toSource, host.width, host.height).data, host.data.slice()];
  for (let i = 0; i < data.length; i++) {
    const [column, row] = [(i >> 2) % host.width, Math.floor((i >> 2) / host.width)];
    const share = Math.min(column - left, region[2] - column, row - top, region[3] - row, 3) / 3;
    if (share > 0) data[i] += share * (patch[i] - data[i]);
  }
  return { pixels: { ...host, data }, region, toSource };
}

function warp({ width, height, data }: Pixels, m: Matrix, columns: number, rows: number): Pixels {
  const out = new Uint8ClampedArray(4 * columns * rows);
  for (let row = 0.5, o = 0; row < rows; row++) {
    for (let column = 0.5; column < columns; column++) {
      const x = Math.max(0, Math.min(width - 1.001, m[0] * column + m[2] * row + m[4] - 0.5));
      const y = Math.max(0, Math.min(height - 1.001, m[1] * column + m[3] * row + m[5] - 0.5));
      const right = x - (x | 0);
      for (let i = 4 * ((y | 0) * width + (x | 0)), end = i + 4; i < end; i++) {
        const upper = data[i] + right * (data[i + 4] - data[i]);
        const lower = data[i + 4 * width] + right * (data[i + 4 * width + 4] - data[i + 4 * width]);
        out[o++] = upper + (y - (y | 0)) * (lower - upper);
      }
    }
  }
  return { width: columns, height: rows, data: out };
}

/** `shift` moves JPEG's blocks off those of the next compression. */
async function compressed(pixels: Pixels, quality: number, shift: number): Promise<Pixels> {
  const shifted = shift
    ? warp(pixels, [1, 0, 0, 1, -shift, -shift], pixels.width + shift, pixels.height + shift)
    : pixels;
  const decoded = await decode(await encoder(shifted).jpeg({ quality, optimiseCoding: false }).toBuffer());
  return shift ? warp(decoded, [1, 0, 0, 1, shift, shift], pixels.width, pixels.height) : decoded;
}
