import { invert, mapQuad, quadOf, type Quad } from '../core/geometry.ts';
import { CLASS_CODES, NODE_NAMES, pathOf } from '../record/taxonomy.ts';
import { createFolderNamer, cropPath } from './names.ts';
import { outline } from './outline.ts';
import { jsonArray, textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

const CATEGORIES = [
  ...CLASS_CODES.map((code) => ({ name: code, supercategory: pathOf(code).at(-2), description: NODE_NAMES[code] })),
  { name: 'panel', supercategory: 'panel', description: 'Panel without a class' },
  { name: 'text', supercategory: 'text', description: 'Line of text' },
].map((category, index) => ({ id: index + 1, ...category }));

const CATEGORY_IDS = new Map(CATEGORIES.map(({ name, id }) => [name, id]));

export const writeCoco = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(chunks(documents));

async function* chunks(documents: ExportDocuments): AsyncGenerator<string> {
  // The images are small, so they can wait until the annotations have streamed out.
  const images: object[] = [];
  yield `{"info":{"description":"Panels and text found by Figlens"},"licenses":[],\n`;
  yield `"categories":${JSON.stringify(CATEGORIES)},\n"annotations":`;
  yield* jsonArray(annotations(documents, images));
  yield ',\n"images":';
  yield* jsonArray(images);
  yield '}\n';
}

async function* annotations(documents: ExportDocuments, images: object[]): AsyncGenerator<object> {
  const folderOf = createFolderNamer();
  let id = 0;
  for await (const document of documents) {
    const folder = folderOf(document.record);
    for (const [index, figure] of document.record.figures.entries()) {
      const { width, height, toRecord } = await document.assets(index);
      const imageId = images.length + 1;
      images.push({ id: imageId, file_name: `${folder}/${cropPath(figure)}`, width, height });
      const annotate = (category: string, quad: Quad, score: number | undefined, attributes: object) => {
        const shape = outline(mapQuad(invert(toRecord), quad), { width, height });
        const ids = shape && { id: ++id, image_id: imageId, category_id: CATEGORY_IDS.get(category) };
        return shape ? [{ ...ids, ...shape, iscrowd: 0, score, attributes }] : [];
      };
      for (const { modality, box, label } of figure.panels) {
        const attributes = { label, subclass: modality?.subclass };
        yield* annotate(modality?.code ?? 'panel', quadOf(box), modality?.confidence, attributes);
      }
      for (const { quad, confidence, text } of figure.text) yield* annotate('text', quad, confidence, { text });
    }
  }
}
