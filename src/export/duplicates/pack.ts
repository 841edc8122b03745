/** All that comparing needs of one paper, as a ZIP: its record, its fingerprints, and pictures for the report. */
import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { least } from '../../core/collections.ts';
import { compose, height, shareInside, width, type Box } from '../../core/geometry.ts';
import { zipStream, type ZipEntry } from '../../core/zip.ts';
import { decodeCrop, inCrop } from '../../engine/figure-assets.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { Place } from '../../record/duplicates.ts';
import type { DocumentRecord } from '../../record/schema.ts';
import { drawRegion } from '../../sources/pictures/canvas.ts';
import { outlineOf, pauses, printsOf } from '../../stages/duplicates/pairs/figure-prints.ts';
import type { Located } from '../../stages/duplicates/pairs/repeat.ts';
import type { ExportDocument } from '../types.ts';
import type { Plate } from './report.ts';

const CONTENTS = 'contents.json';
/** The longer side of a tile's picture in the report, in pixels. */
const CLOSE_UP_SIDE = 900;

/** A figure's own plate has no box. */
type ListedPlate = Omit<Plate, 'image'> & { figure: string; box?: Box };

interface Contents {
  record: DocumentRecord;
  pictures: number;
  unchecked: string[];
  plates: ListedPlate[];
}

const ARRAYS = { Uint8Array, Uint8ClampedArray, Int8Array, Float32Array };

function packArrays(_key: string, value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return value;
  return {
    array: value.constructor.name,
    bytes: new Uint8Array(value.buffer, value.byteOffset, value.byteLength).toBase64(),
  };
}

const unpackArrays = (_key: string, value: { array?: keyof typeof ARRAYS; bytes: string } | null): unknown =>
  value?.array ? new ARRAYS[value.array](Uint8Array.fromBase64(value.bytes).buffer) : value;

export const overviewOf = ({ thumbnail, width, height, toRecord }: FigureAssets): Plate => ({
  image: thumbnail,
  width,
  height,
  toRecord,
});

export async function closeUpOf(place: Box, assets: FigureAssets, crop: ImageBitmap): Promise<Plate> {
  const box = inCrop(place, assets).map(Math.round) as Box;
  const { canvas } = drawRegion(crop, box, Math.min(1, CLOSE_UP_SIDE / Math.max(width(box), height(box))));
  const image = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.95 });
  return {
    image,
    width: width(box),
    height: height(box),
    toRecord: compose(assets.toRecord, [1, 0, 0, 1, box[0], box[1]]),
  };
}

/** Needs a browser, unlike `openPack`. */
export const writePack = (document: ExportDocument, signal?: AbortSignal): Promise<Blob> =>
  new Response(zipStream(membersOf(document, signal))).blob();

async function* membersOf(document: ExportDocument, signal?: AbortSignal): AsyncGenerator<ZipEntry> {
  const { record } = document;
  const { prints, unchecked } = await printsOf(record, (i) => document.assets(i).then(decodeCrop), pauses(signal));
  for (const [i, print] of prints.entries())
    yield { name: `print-${i}.json`, input: JSON.stringify(print, packArrays) };
  const plates: ListedPlate[] = [];
  const member = ({ image, ...frame }: Plate, figure: string, box?: Box): ZipEntry => ({
    name: `plate-${plates.push({ ...frame, figure, box }) - 1}.jpg`,
    input: image,
  });
  for (const [index, figure] of record.figures.entries()) {
    const { tiles } = outlineOf(figure);
    if (!tiles.length) continue;
    const assets = await document.assets(index);
    yield member(overviewOf(assets), figure.id);
    const crop = await createImageBitmap(assets.crop);
    for (const tile of tiles) yield member(await closeUpOf(tile, assets, crop), figure.id, tile);
    crop.close();
  }
  yield {
    name: CONTENTS,
    input: JSON.stringify({ record, pictures: prints.length, unchecked, plates } satisfies Contents),
  };
}

export type Pack = Awaited<ReturnType<typeof openPack>>;

/** Reads a member only when it is asked for. */
export async function openPack(file: Blob) {
  const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = new Map((await reader.getEntries()).map((entry) => [entry.filename, entry]));
  const read = (name: string, type?: string): Promise<Blob> => {
    const entry = entries.get(name);
    if (!entry || entry.directory) throw new Error(`The fingerprints lack ${name}.`);
    return entry.getData(new BlobWriter(type));
  };
  const { plates, ...contents } = JSON.parse(await (await read(CONTENTS)).text()) as Contents;
  const plate = async (cost: (listed: ListedPlate) => number): Promise<Plate> => {
    const index = least(plates.keys(), (i) => cost(plates[i]))!;
    return { ...plates[index], image: await read(`plate-${index}.jpg`, 'image/jpeg') };
  };
  return {
    ...contents,
    print: async (i: number) => JSON.parse(await (await read(`print-${i}.json`)).text(), unpackArrays) as Located,
    overview: (place: Place) => plate(({ figure, box }) => Number(figure !== place.figure) + Number(Boolean(box))),
    closeUp: (place: Place) =>
      plate(({ figure, box }) => (box && figure === place.figure ? -shareInside(place.box, box) : 1)),
  };
}
