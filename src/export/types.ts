import type { DocumentRecord } from '../record/schema.ts';
import type { Engine, FigureAssets } from '../engine/types.ts';

export interface ExportDocument {
  record: DocumentRecord;
  /** Whether only some of the figure's panels are wanted. */
  isNarrowed?(figureIndex: number): boolean;
  assets(figureIndex: number): Promise<FigureAssets>;
}

export type Excerpted = Pick<ExportDocument, 'record' | 'isNarrowed'>;

/** In the paper, and not only in the export. */
export const hasOnePanel = (document: Excerpted, figureIndex: number): boolean =>
  document.record.figures[figureIndex].panels.length === 1 && !document.isNarrowed?.(figureIndex);

/** Writers take one document at a time, so an export never holds the whole library. */
export type ExportDocuments = AsyncIterable<ExportDocument> | Iterable<ExportDocument>;
export type ExportTools = Pick<Engine, 'cutOut'>;

export interface Format {
  /** Whether `write` ever calls a document's `assets`. */
  needsAssets: boolean;
  write(documents: ExportDocuments, tools: ExportTools): ReadableStream<Uint8Array>;
}
