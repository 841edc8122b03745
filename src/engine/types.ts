import type { Box, Matrix, Quad } from '../core/geometry.ts';
import type { DocumentRecord, Figure, FoundFigure, TextLine } from '../record/schema.ts';
import type { Backend, Settings } from '../stages/settings.ts';

/** What goes with a figure but is no part of the record. */
export interface FigureAssets {
  /** The upright crop at full quality, as PNG. */
  crop: Blob;
  /** The crop at most 640 px on a side. */
  thumbnail: Blob;
  /** A grey PNG to stretch over the crop, white where there is text. Null when text was skipped. */
  heatmap: Blob | null;
  /** Of the crop, in pixels. */
  width: number;
  height: number;
  /** From the crop's pixels to the record's coordinates. */
  toRecord: Matrix;
}

export interface AnalysedFigure {
  figure: Figure;
  /** The classifier's unit-length features, one for each panel; none when classes were skipped. */
  features: Float32Array[];
  assets: FigureAssets;
}

/** A PDF or a picture. */
export interface Source {
  file: File;
  password?: string;
}

export interface Progress {
  stage: 'pages' | 'figures';
  done: number;
  total: number;
}

/** A figure that has been cropped, and not yet analysed. */
export interface Preview {
  figure: FoundFigure;
  thumbnail: Blob;
}

export interface AnalysisHooks {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets the document's first figure. */
  onPreview?: (preview: Preview) => void;
  /** `index` is the figure's place in the record. Figures may finish out of order. */
  onFigure?: (analysed: AnalysedFigure, index: number) => void | Promise<void>;
  /** Gives the figure as the record is to hold it. */
  revise?: (analysed: Omit<AnalysedFigure, 'assets'>) => Figure;
}

export interface RenderedPage {
  image: Blob;
  /** In the record's coordinates. */
  width: number;
  height: number;
}

/** The page's one door to the workers. Boxes and quads are in the record's coordinates. */
export interface Engine {
  /** The one that runs now: WASM takes over when a GPU fails. */
  backend(): Promise<Backend>;
  /** Loads the models and pdf.js ahead of the first file. */
  warmUp(): Promise<Backend>;
  /** How far a model strays from PyTorch on this backend, as a share of its largest output. */
  knownAnswerError(model: string): Promise<number>;
  /** Rejects with an `InputError` when the file is at fault, and with the signal's reason when cancelled. */
  analyse(source: Source, settings: Settings, hooks?: AnalysisHooks): Promise<DocumentRecord>;
  /** Crops and analyses one figure that a user has drawn or moved. */
  analyseFigure(source: Source, found: FoundFigure, settings: Settings): Promise<AnalysedFigure>;
  /** Gives the figure its type and its panels their classes afresh. Changes no other field. */
  classifyPanels(
    figure: Figure,
    assets: FigureAssets,
    settings: Settings,
  ): Promise<Pick<AnalysedFigure, 'figure' | 'features'>>;
  /** Reads the one line that a user has outlined. Null when nothing there can be read. */
  readRegion(quad: Quad, assets: FigureAssets, settings: Settings): Promise<TextLine | null>;
  renderPage(source: Source, page: number, pixelWidth: number): Promise<RenderedPage>;
  /** Cuts `box` out of the crop at full quality, as PNG. */
  cutOut(box: Box, assets: FigureAssets): Promise<Blob>;
}
