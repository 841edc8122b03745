import type { DocumentRecord } from '../record/schema.ts';

export type BuildInfo = Pick<DocumentRecord['generator'], 'version' | 'build' | 'models'>;

/** Vite fills this in. */
declare const __BUILD_INFO__: BuildInfo;

export const BUILD_INFO = __BUILD_INFO__;
