/** The model-labelled figures of figures.csv, measured by the code that the app runs. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '../../bench/support.ts';
import { measure, type Measurements } from '../../src/stages/classes/kim/image-features.ts';
import type { Description } from '../../src/stages/classes/kim/joint-svm.ts';
import { iou, type Box } from '../../src/core/geometry.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import type { FigureType } from '../../src/record/taxonomy.ts';
import { renderFigure } from './render.ts';

type Row = { doi: string; type: FigureType } & Record<'page' | 'x0' | 'y0' | 'x1' | 'y1', number>;

export interface Labelled {
  doi: string;
  type: FigureType;
  measured: Measurements;
  caption: string;
}

export type Example = Description & { type: FigureType };

/** `articles` holds the PDFs under their names in the text models' list, and `records` what analyse made of them. */
export async function readLabelled(articles: string, records: string): Promise<Labelled[]> {
  const listed = readCsv<{ doi: string; file: string }>('training/text/articles.csv');
  const files = new Map(listed.map(({ doi, file }) => [doi, file]));
  const labelled: Labelled[] = [];
  for (const { doi, type, page, x0, y0, x1, y1 } of readCsv<Row>('training/kim/figures.csv')) {
    const [file, box] = [files.get(doi)!, [x0, y0, x1, y1] as Box];
    const { figures } = JSON.parse(readFileSync(join(records, `${file}.json`), 'utf8')) as DocumentRecord;
    const caption = figures.find((figure) => figure.page === page && iou(figure.box, box) > 0.5)?.caption;
    if (!caption) console.warn(`${file}, page ${page}: no caption was found for the figure at ${box.join()}.`);
    const pixels = await renderFigure(
      join(articles, file),
      page,
      box,
      join(records, `${file}-${page}-${box.join('-')}.png`),
    );
    labelled.push({ doi, type, caption: caption?.text ?? '', measured: measure(pixels) });
  }
  return labelled;
}
