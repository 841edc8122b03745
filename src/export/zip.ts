import { zipStream, type ZipEntry } from '../core/zip.ts';
import { createPlacer, cropPath, heatmapPath, panelPath } from './names.ts';
import { pdffiguresEntry, renderFields, tableEntries } from './pdffigures2.ts';
import type { ExportDocuments, ExportTools } from './types.ts';
import { tilePictures, tileTable } from './tiles.ts';

export const writeZip = (documents: ExportDocuments, tools: ExportTools): ReadableStream<Uint8Array> =>
  zipStream(entries(documents, tools));

async function* entries(documents: ExportDocuments, tools: ExportTools): AsyncGenerator<ZipEntry> {
  const place = createPlacer();
  for await (const document of documents) {
    const { folder, record } = place(document);
    const entry = (path: string, input: Blob | string) => ({ name: `${folder}/${path}`, input });
    const pdffigures: object[] = [];
    for (const [index, figure] of record.figures.entries()) {
      const assets = await document.assets(index);
      const isWhole = !document.isNarrowed?.(index);
      if (isWhole) yield entry(cropPath(figure), assets.crop);
      if (isWhole && assets.heatmap) yield entry(heatmapPath(figure), assets.heatmap);
      for (const panel of figure.panels) yield entry(panelPath(panel), await tools.cutOut(panel.box, assets));
      for (const [path, picture] of await tilePictures(figure, assets)) yield entry(path, picture);
      pdffigures.push({ ...pdffiguresEntry(figure), ...(isWhole && renderFields(cropPath(figure), assets)) });
    }
    const tiles = tileTable(record);
    if (tiles) yield entry('tiles.csv', tiles);
    yield entry('record.json', JSON.stringify(record));
    yield entry('pdffigures2.json', JSON.stringify([...pdffigures, ...tableEntries(record)]));
  }
}
