export const BACKENDS = ['webgpu', 'webgl', 'wasm'] as const;
export const READERS = ['auto', 'tesseract'] as const;
export const LOCALISERS = ['fast', 'full-resolution'] as const;
export const SCANS = ['captions', 'all'] as const;
export const TYPE_CLASSIFIERS = ['panels', 'kim-rules', 'kim-svm', 'kim'] as const;

export type Backend = (typeof BACKENDS)[number];
export type Reader = (typeof READERS)[number];
export type Localiser = (typeof LOCALISERS)[number];
export type Scans = (typeof SCANS)[number];
export type TypeClassifier = (typeof TYPE_CLASSIFIERS)[number];

/** The choices that change a record. */
export interface Settings {
  /** Names of stages. */
  skip: string[];
  /** `auto` reads with the recogniser and passes unsure lines to tesseract.js. */
  reader: Reader;
  // Stored settings may lack these, which then have their defaults.
  localiser?: Localiser;
  /** `panels` derives a figure's type from its panels' classes. */
  typeClassifier?: TypeClassifier;
  /** What is read of pages without typed text. `all` gives their mentions, and takes seconds a page. */
  scans?: Scans;
}

export const DEFAULT_SETTINGS: Required<Settings> = {
  skip: [],
  reader: 'auto',
  localiser: 'fast',
  typeClassifier: 'panels',
  scans: 'captions',
};
