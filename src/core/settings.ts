export const STAGES = ['text', 'panels', 'classes'] as const;
export const BACKENDS = ['webgpu', 'webgl', 'wasm'] as const;
export const READERS = ['auto', 'tesseract'] as const;

export type Stage = (typeof STAGES)[number];
export type Backend = (typeof BACKENDS)[number];
export type Reader = (typeof READERS)[number];

/** The choices that change a record. */
export interface Settings {
  skip: Stage[];
  /** `auto` reads with the recogniser and passes unsure lines to tesseract.js. */
  reader: Reader;
}

export const DEFAULT_SETTINGS: Settings = { skip: [], reader: 'auto' };
