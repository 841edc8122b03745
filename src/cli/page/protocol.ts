/** What `figlens analyse` may ask of the batch page, which runs the same engine as the app without its interface. */
import type { DocumentRecord, Problem } from '../../record/schema.ts';
import type { Backend, Settings } from '../../stages/settings.ts';
import type { FormatKey } from '../../export/format-keys.ts';
import type { TaughtModel } from '../../stages/classes/learning/taught-model.ts';
import { BUILD_INFO } from '../../engine/build-info.ts';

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
