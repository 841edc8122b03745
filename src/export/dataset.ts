/** Panel pictures with a metadata.jsonl, as Hugging Face's `imagefolder` loads them. */
import { zipStream, type ZipEntry } from '../core/zip.ts';
import { panelMentions } from '../record/panel-mentions.ts';
import { liesIn } from '../record/panel-text.ts';
import type { Figure } from '../record/schema.ts';
import { figureTitle } from '../record/titles.ts';
import { creditOf } from './citing/credit.ts';
import { cutFigures } from './cut-figures.ts';
import { safeName } from './names.ts';
import { tileLabels } from './tile-labels.ts';
import { hasOnePanel, type Excerpted, type ExportDocuments, type ExportTools } from './types.ts';

type Panel = Figure['panels'][number];

export const METADATA = 'metadata.jsonl';

/** Where the panel's picture goes, and its line of the metadata. */
export function datasetItem(document: Excerpted, figureIndex: number, panel: Panel): { path: string; line: string } {
  const { source, figures } = document.record;
  const [figure, isAlone] = [figures[figureIndex], hasOnePanel(document, figureIndex)];
  // The loader would take a "test" or a "train" in a document's name for a split, and drop the other pictures.
  const path = `${source.sha256.slice(0, 16)}/${safeName(panel.id)}.png`;
  const row = {
    file_name: path,
    ...{ document: source.name, sha256: source.sha256, figure_id: figure.id, panel_id: panel.id },
    ...{ figure: figureTitle(figure), panel: panel.label, page: figure.page },
    ...{ class: panel.modality?.code, class_name: panel.modality?.name, subclass: panel.modality?.subclass },
    panel_caption: panel.caption,
    figure_caption: figure.caption?.text,
    text: figure.text.flatMap((line) => (liesIn(line, panel) ? line.text : [])).join('\n'),
    mentions: panelMentions(figure.mentions, panel, isAlone)
      .map(({ text }) => text)
      .join('\n'),
    tile_labels: tileLabels(panel).join('\n'),
    ...{ doi: source.doi, title: source.title, year: source.year?.toString(), licence: source.licence },
    credit: creditOf(source, figure, panel.label === null && isAlone ? undefined : panel),
  };
  // The loader fixes each column's type by the first 10 MB, so none may hold a null, and a fraction always looks like one.
  const fields = JSON.stringify(row, (_, value: unknown) => value ?? '').slice(1, -1);
  return { path, line: `{${fields},"confidence":${(panel.modality?.confidence ?? 0).toFixed(4)}}\n` };
}

export const writeDataset = (documents: ExportDocuments, tools: ExportTools): ReadableStream<Uint8Array> =>
  zipStream(entries(documents, tools));

async function* entries(documents: ExportDocuments, tools: ExportTools): AsyncGenerator<ZipEntry> {
  const lines: Blob[] = [];
  for await (const document of documents) {
    for await (const { index, figure, pictures } of cutFigures(document, tools)) {
      for (const [i, panel] of figure.panels.entries()) {
        const { path, line } = datasetItem(document, index, panel);
        yield { name: path, input: pictures[i] };
        lines.push(new Blob([line]));
      }
    }
  }
  yield { name: METADATA, input: new Blob(lines) };
}
