/** The public interface, the same in Node and in a page. docs/api.md is its manual. */
import type { Progress } from '../engine/progress.ts';
import type { Compared } from '../export/duplicates/compare-packs.ts';
import type { FormatKey } from '../export/format-keys.ts';
import type { DocumentRecord } from '../record/schema.ts';
import type { StageName } from '../stages/list.ts';
import type { Backend, Settings } from '../stages/settings.ts';

export type { Box, Point, Quad } from '../core/geometry.ts';
export type { Caption, Figure, Mention, Modality, Panel, Problem, TextLine } from '../record/schema.ts';
export type { Duplicates, Pair } from '../record/duplicates.ts';
export type { Backend, Compared, DocumentRecord, FormatKey, Progress, StageName };

export interface AnalyserOptions {
  /** What runs the networks. `auto`, the default, takes WebGPU on real hardware and otherwise WASM. */
  backend?: Backend | 'auto';
}

export interface AnalyseOptions extends Partial<Omit<Settings, 'skip'>> {
  skip?: readonly StageName[];
  password?: string;
  /** A lesson that was exported from the app. */
  taught?: Blob;
  /** The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What a file can be written as. */
export type OutputKey = FormatKey | 'fingerprints';

export interface Exported<Format extends OutputKey = OutputKey> {
  record: DocumentRecord;
  files: Record<Format, Blob>;
}

/** Keeps its workers and models between calls. Calls may overlap. */
export interface Analyser<Input = Blob> extends AsyncDisposable {
  /** Rejects with an error named `InputError` or `PasswordError` when the file is at fault. */
  analyse(input: Input, options?: AnalyseOptions): Promise<DocumentRecord>;
  /** Analyses the file, and also writes it in each of `formats`. */
  export<Format extends FormatKey>(
    input: Input,
    formats: readonly Format[],
    options?: AnalyseOptions,
  ): Promise<Exported<Format>>;
  /** Finds the pictures that are used more than once. A file that cannot be read is listed as unchecked. */
  duplicates(inputs: readonly Input[], options?: AnalyseOptions): Promise<Compared>;
  /** @internal All that comparing needs of one file, which the command line keeps. */
  fingerprint(input: Input, options?: AnalyseOptions): Promise<Blob>;
  /** The one that runs now: WASM takes over when a GPU fails. */
  backend(): Promise<Backend>;
  /** Calls under way reject. `await using` calls this. */
  close(): Promise<void>;
}
