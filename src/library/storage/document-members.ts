/** One document's folder in a library file. */
import { z } from 'zod';
import { sha256 } from '../../core/sha256.ts';
import type { ZipEntry } from '../../core/zip.ts';
import { figureOf } from '../../engine/figure/compose.ts';
import { correctedHead } from '../../record/corrected-head.ts';
import { recordSchema } from '../../record/schema.ts';
import type { Contents } from './contents.ts';
import { correctionSchema, documentSchema, type KeptFigure, type StoredAssets, type StoredDocument } from './rows.ts';
import { oldFigureSchema, upgradeFigures } from './version-1.ts';

export type Read = (path: string, type?: string) => Promise<Blob>;

const assetsSchema = z.object({
  width: z.number().positive(),
  height: z.number().positive(),
  toRecord: z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]),
  thumbnailType: z.enum(['image/png', 'image/jpeg', 'image/webp']),
  heatmap: z.boolean(),
  drawing: z.boolean().optional(),
});
/** What the stages gave is checked by the figure that it makes. */
const rowSchema = z.looseObject({
  documentId: z.string(),
  id: z.string().regex(/^[\w.-]+$/),
  order: z.number(),
  assetsId: z.string().nullable(),
  corrections: z.array(correctionSchema),
  assets: assetsSchema.nullable(),
});
const oldRowSchema = oldFigureSchema.extend({ assets: assetsSchema.nullable(), features: z.int().min(0) });

/** A figure's pictures lie in `folder`. */
interface Listed {
  row: KeptFigure;
  folder: string;
  assets: z.infer<typeof assetsSchema> | null;
}

const packNumbers = (_key: string, value: unknown): unknown =>
  value instanceof Float32Array ? { float32: new Uint8Array(value.slice().buffer).toBase64() } : value;

const unpackNumbers = (_key: string, value: { float32?: string } | null): unknown =>
  value?.float32 === undefined ? value : new Float32Array(Uint8Array.fromBase64(value.float32).buffer);

export function* membersOf({ document, content, figures }: Contents): Generator<ZipEntry> {
  const member = (path: string, input: Blob | string) => ({ name: `${document.id}/${path}`, input });
  yield member('source', content);
  const rows: object[] = [];
  for (const { row, assets } of figures) {
    const { crop, thumbnail, heatmap, drawing } = assets ?? {};
    const pictures = { 'crop.png': crop, thumbnail, 'heatmap.png': heatmap, 'drawing.json': drawing };
    for (const [name, blob] of Object.entries(pictures)) if (blob) yield member(`${row.id}/${name}`, blob);
    const listed = { ...assets, thumbnailType: thumbnail?.type, heatmap: Boolean(heatmap), drawing: Boolean(drawing) };
    rows.push({ ...row, assets: assets ? assetsSchema.parse(listed) : null });
  }
  yield member('document.json', JSON.stringify({ document, figures: rows }, packNumbers));
}

export async function readDocument(read: Read, id: string, version: number): Promise<Contents> {
  const within: Read = (path, type) => read(`${id}/${path}`, type);
  const json: unknown = JSON.parse(await (await within('document.json')).text(), unpackNumbers);
  const { document, figures } = z.object({ document: documentSchema, figures: z.array(z.unknown()) }).parse(json);
  const listed = version === 1 ? await oldRows(figures, document, within) : figures.map(presentRow);
  const content = await within('source');
  const owners = [document.id, await sha256(content), ...listed.map(({ row }) => row.documentId)];
  if (owners.some((owner) => owner !== id)) throw new Error(`A part of ${id} belongs to another document`);
  if (document.head) documentSchema.shape.head.parse(correctedHead(document.head, document.corrections ?? []));
  const contents: Contents = { document, content, figures: [] };
  for (const figure of listed) {
    recordSchema.shape.figures.element.parse(figureOf(figure.row, figure.row.taught));
    contents.figures.push({ row: figure.row, assets: await readAssets(figure, within) });
  }
  return contents;
}

function presentRow(json: unknown): Listed {
  const { assets, ...row } = rowSchema.parse(json);
  return { row: row as unknown as KeptFigure, folder: row.id, assets };
}

async function oldRows(json: unknown[], document: StoredDocument, read: Read): Promise<Listed[]> {
  const rows = [];
  for (const row of z.array(oldRowSchema).parse(json)) {
    const numbers = new Float32Array(await (await read(`${row.id}/features`)).arrayBuffer());
    const [count, size] = [Math.min(row.features, numbers.length), numbers.length / row.features];
    rows.push({ ...row, features: Array.from({ length: count }, (_, i) => numbers.slice(i * size, (i + 1) * size)) });
  }
  const upgraded = upgradeFigures(rows, document);
  return rows.map(({ id, assets }, index) => ({ row: upgraded[index], folder: id, assets }));
}

async function readAssets({ row, folder, assets }: Listed, read: Read): Promise<StoredAssets | undefined> {
  if (!assets || !row.assetsId) return undefined;
  const { thumbnailType, heatmap, drawing, ...frame } = assets;
  const part = (name: string, type = 'image/png') => read(`${folder}/${name}`, type);
  return {
    ...{ documentId: row.documentId, id: row.assetsId, ...frame },
    crop: await part('crop.png'),
    thumbnail: await part('thumbnail', thumbnailType),
    heatmap: heatmap ? await part('heatmap.png') : null,
    ...(drawing && { drawing: await part('drawing.json', '') }),
  };
}
