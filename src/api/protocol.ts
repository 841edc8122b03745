/** What Node may ask of the batch page, which runs the same engine as the app without its interface. */
import type { Progress } from '../engine/progress.ts';
import type { Backend } from '../stages/settings.ts';
import type { Request } from './request.ts';
import type { OutputKey } from './types.ts';

export interface BatchRequest extends Request {
  formats: OutputKey[];
  /** Names the call in `cancel` and in progress. */
  call?: number;
  wantsProgress?: boolean;
}

/** An error is a value, since it would lose its name on the way out of the page. */
export type BatchResult = { outputs: Partial<Record<OutputKey, Blob>> } | { error: string; name: string };

export interface BatchGlobal {
  figlens: {
    backend(): Promise<Backend>;
    knownAnswerError(model: string, exact?: boolean): Promise<number>;
    analyse(file: File, request: BatchRequest): Promise<BatchResult>;
    cancel(call: number): void;
  };
  /** Node provides it. */
  figlensProgress(call: number | undefined, progress: Progress): void;
}
