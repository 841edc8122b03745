/** What `figlens analyse` may ask of the batch page, which runs the same engine as the app without its interface. */
import type { DocumentRecord, Problem } from '../core/record';
import type { Backend, Settings } from '../core/settings';
import type { FormatKey } from '../export/format-keys';
import type { TaughtModel } from '../learn/taught-model';
import { BUILD_INFO } from '../runtime/build-info';

export interface BatchRequest {
  settings: Settings;
  formats: FormatKey[];
  password?: string;
  taught?: { model: TaughtModel; digest: string };
}

/** What a record made for this request says of its making. */
export const generatorOf = ({ settings, taught }: BatchRequest): DocumentRecord['generator'] => ({
  ...BUILD_INFO,
  models: { ...BUILD_INFO.models, ...(taught && { taught: taught.digest }) },
  settings: { ...settings },
});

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
