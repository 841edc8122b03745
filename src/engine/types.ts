import type { Box, Matrix } from '../core/geometry.ts';
import type { FoundFigure, Head, Placement } from '../record/schema.ts';
import type { ArtworkForm, SavedArtwork } from '../sources/crop.ts';
import type { Source } from '../sources/document.ts';
import type { Backend, Settings } from '../stages/settings.ts';
import type { Progress } from './progress.ts';
import type { Layout } from './run-document.ts';
import type { FigureState } from './figure/state.ts';

/** What goes with a figure but is no part of the record. */
export interface FigureAssets {
  /** The upright crop at full quality, as PNG. */
  crop: Blob;
  /** The crop at most 640 px on a side. */
  thumbnail: Blob;
  /** A grey PNG to stretch over the crop, white where there is text. Null when text was skipped. */
  heatmap: Blob | null;
  /** The rest of the `Crop`, as JSON, so that stages can run again without the file. Figlens 0.1 kept none. */
  drawing?: Blob;
  /** Of the crop, in pixels. */
  width: number;
  height: number;
  /** From the crop's pixels to the record's coordinates. */
  toRecord: Matrix;
}

export interface FigureJob {
  state: FigureState;
  assets?: FigureAssets;
}

export interface Analysis {
  head: Head;
  states: FigureState[];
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
  /** Gives the jobs for the figures that were found, with what is known of them. By default nothing is. */
  recall?: (layout: Layout) => Promise<FigureJob[]>;
  /** Figures may finish out of order. Without this hook, no assets are made. */
  onFigure?: (analysed: FigureJob, index: number) => void | Promise<void>;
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
  /** How far a model strays from PyTorch on this backend, as a share of its largest output. `exact` is without 8 bits. */
  knownAnswerError(model: string, exact?: boolean): Promise<number>;
  /** Rejects with an `InputError` when the file is at fault, and with the signal's reason when cancelled. */
  analyse(source: Source, settings: Settings, hooks?: AnalysisHooks): Promise<Analysis>;
  /** Runs the stages of one figure that are stale. Gives assets only if they have changed. */
  analyseFigure(source: Source, job: FigureJob, settings: Settings): Promise<FigureJob>;
  /** The classifier's unit-length features of a whole picture. */
  featuresOf(picture: Blob): Promise<Float32Array>;
  renderPage(source: Source, page: number, pixelWidth: number): Promise<RenderedPage>;
  /** Draws a part of a PDF afresh. Null for any other file. */
  saveArtwork(source: Source, placement: Placement, form: ArtworkForm): Promise<SavedArtwork | null>;
  /** Cuts each box out of the crop at full quality, as PNG. */
  cutOut(boxes: Box[], assets: FigureAssets): Promise<Blob[]>;
  /** Ends the workers, and with them any analysis. */
  close(): void;
}
