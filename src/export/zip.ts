import { makeZip } from 'client-zip';
import { createLayout } from './names.ts';
import { pdffiguresEntry, renderFields } from './pdffigures2.ts';
import type { ExportDocuments, ExportTools } from './types.ts';

export const writeZip = (documents: ExportDocuments, tools: ExportTools): ReadableStream<Uint8Array> =>
  makeZip(entries(documents, tools));

async function* entries(
  documents: ExportDocuments,
  tools: ExportTools,
): AsyncGenerator<{ name: string; input: Blob | string }> {
  const layOut = createLayout();
  for await (const document of documents) {
    const { record } = document;
    const { folder, figures: paths } = layOut(record);
    const entry = (path: string, input: Blob | string) => ({ name: `${folder}/${path}`, input });
    const pdffigures: object[] = [];
    for (const [index, figure] of record.figures.entries()) {
      const assets = await document.assets(index);
      const { crop, heatmap, panels } = paths[index];
      yield entry(crop, assets.crop);
      if (assets.heatmap) yield entry(heatmap, assets.heatmap);
      for (const [at, { box }] of figure.panels.entries()) yield entry(panels[at], await tools.cutOut(box, assets));
      pdffigures.push({ ...pdffiguresEntry(figure), ...renderFields(crop, assets) });
    }
    yield entry('record.json', JSON.stringify(record));
    yield entry('pdffigures2.json', JSON.stringify(pdffigures));
  }
}
