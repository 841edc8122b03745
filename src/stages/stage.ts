/** What a stage declares, and what its function is given. docs/architecture.md shows how to add one. */
import type { Quad } from '../core/geometry.ts';
import type { Networks } from '../core/network.ts';
import type { Grey } from '../core/pixels.ts';
import type { FoundFigure, Head, Identified, Panel, Problem, TextLine } from '../record/schema.ts';
import type { FigureType } from '../record/taxonomy.ts';
import type { Crop } from '../sources/crop.ts';
import type { Contents } from '../sources/document.ts';
import type { Sheet } from './layout/page/sheet.ts';
import type { Settings } from './settings.ts';
import type { Tesseract } from './tesseract.ts';

/** A field that the record has goes into it. Any other only serves the stages that follow. */
export interface DocumentFields extends Omit<Head, 'schemaVersion' | 'generator' | 'source'> {
  figures: FoundFigure[];
  source: Partial<Head['source']>;
  /** Every page of a PDF, as lines and marks. */
  sheets: Sheet[];
}

/** As the user has corrected them, in the crop's pixels. */
export interface FigureInputs {
  caption: string | null;
  text: TextLine[];
  /** The lines that a user has drawn or moved, and not typed. */
  outlines: Identified<{ quad: Quad }>[];
  /** With their letters, boxes and captions, and those of their other fields that the stage reads. */
  panels: Identified<Panel>[];
}

export type PanelFields = Omit<Panel, 'id' | 'label' | 'box' | 'caption' | 'edited'>;

export interface PanelOutputs extends Partial<PanelFields> {
  /** The classifier's view of the panel, of unit length. It is stored, and no part of the record. */
  features?: Float32Array;
}

/** Every `box`, `quad` and `at` (a point) in them is in the crop's pixels. */
export interface FigureOutputs {
  text?: TextLine[];
  heatmap?: Grey;
  /** What stands in each outline. */
  readings?: Identified<TextLine>[];
  panels?: Panel[];
  /** The type, where it is not to be derived from the panels. */
  typeVerdict?: FigureType | null;
  /** By the panels' ids. */
  byPanel?: Record<string, PanelOutputs>;
  /** What could not be told, and why. */
  problems?: string[];
}

interface Declaration<Scope, Reads, Writes> {
  /** Also the name of its folder, which holds its function in `run-<scope>.ts`. */
  name: string;
  /** What progress says while it runs. */
  activity: string;
  scope: Scope;
  /** Raised when the same input would give another result, so that stored results are made again. */
  version: number;
  reads: readonly Reads[];
  writes: readonly Writes[];
  /** Folders of public/models. */
  models?: readonly string[];
  settings?: readonly Exclude<keyof Settings, 'skip'>[];
}

export type DocumentStage = Declaration<'document', keyof DocumentFields, keyof DocumentFields>;
export type FigureStage = Declaration<
  'figure' | 'panel',
  keyof FigureInputs | keyof PanelFields,
  keyof FigureOutputs | keyof PanelOutputs
>;
export type Stage = DocumentStage | FigureStage;

export interface Tools {
  networks: Networks;
  tesseract: Tesseract;
  settings: Required<Settings>;
}

export interface DocumentTools extends Tools {
  /** To be called after each page. Without a sign of life, a worker is taken to hang. */
  onPage: (done: number) => void;
  /** The pages that are not to be opened, because a worker hung or died on them. */
  lost: Problem[];
}

type Read<Fields, S extends Stage> = Pick<Fields, S['reads'][number] & keyof Fields>;

/** A field is missing when the stage that writes it was skipped. */
export type RunDocument<S extends Stage> = (
  input: Partial<Read<DocumentFields, S>> & { contents: Contents },
  tools: DocumentTools,
) => Promise<Partial<DocumentFields>>;

export type RunFigure<S extends Stage> = (
  input: Read<FigureInputs, S> & { crop: Crop },
  tools: Tools,
) => Promise<FigureOutputs>;

export type RunPanel<S extends Stage> = (
  input: Read<FigureInputs, S> & { crop: Crop; panel: Identified<Panel> },
  tools: Tools,
) => Promise<PanelOutputs & Pick<FigureOutputs, 'problems'>>;
