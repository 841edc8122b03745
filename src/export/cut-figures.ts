import type { FigureAssets } from '../engine/types.ts';
import { workerCount } from '../engine/workers/worker-count.ts';
import type { Figure } from '../record/schema.ts';
import type { ExportDocument, ExportTools } from './types.ts';

interface CutFigure {
  index: number;
  figure: Figure;
  assets: FigureAssets;
  /** A picture of each panel. */
  pictures: Blob[];
}

/** A document's figures in order. A few are cut ahead, to keep every worker busy. */
export async function* cutFigures(document: ExportDocument, tools: ExportTools): AsyncGenerator<CutFigure> {
  const cut = async (figure: Figure, index: number): Promise<CutFigure> => {
    const assets = await document.assets(index);
    const boxes = figure.panels.map(({ box }) => box);
    return { index, figure, assets, pictures: await tools.cutOut(boxes, assets) };
  };
  const ahead: Promise<CutFigure>[] = [];
  for (const [index, figure] of document.record.figures.entries()) {
    ahead.push(cut(figure, index));
    // A failure is thrown when its turn comes.
    ahead.at(-1)!.catch(() => undefined);
    if (ahead.length > workerCount()) yield ahead.shift()!;
  }
  yield* ahead;
}
