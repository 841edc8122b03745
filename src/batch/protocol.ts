/** What `figlens analyse` may ask of the batch page, which runs the same engine as the app without its interface. */
import type { Problem } from '../core/record';
import type { Backend, Settings } from '../core/settings';
import type { FormatKey } from '../export/format-keys';

export interface BatchRequest {
  settings: Settings;
  formats: FormatKey[];
  password?: string;
}

export interface Counts {
  pages: number;
  figures: number;
  panels: number;
  lines: number;
}

export interface BatchResult {
  counts: Counts;
  problems: Problem[];
  outputs: Partial<Record<FormatKey, Blob>>;
}

export interface BatchApi {
  backend(): Promise<Backend>;
  knownAnswerError(model: string): Promise<number>;
  analyse(file: File, request: BatchRequest): Promise<BatchResult | { error: string }>;
}

export interface BatchGlobal {
  figlens: BatchApi;
}
