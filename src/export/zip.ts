import { zipStream, type ZipEntry } from '../core/zip.ts';
import { cutFigures } from './cut-figures.ts';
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
    for await (const { index, figure, assets, pictures } of cutFigures({ ...document, record }, tools)) {
      const isWhole = !document.isNarrowed?.(index);
      if (isWhole) yield entry(cropPath(figure), assets.crop);
      if (isWhole && assets.heatmap) yield entry(heatmapPath(figure), assets.heatmap);
      for (const [i, panel] of figure.panels.entries()) yield entry(panelPath(panel), pictures[i]);
      for (const [path, picture] of await tilePictures(figure, assets)) yield entry(path, picture);
      pdffigures.push({ ...pdffiguresEntry(figure), ...(isWhole && renderFields(cropPath(figure), assets)) });
    }
    const tiles = tileTable(record);
    if (tiles) yield entry('tiles.csv', tiles);
    yield entry('record.json', JSON.stringify(record));
    yield entry('pdffigures2.json', JSON.stringify([...pdffigures, ...tableEntries(record)]));
  }
}
