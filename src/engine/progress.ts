export interface Progress {
  /** What is being counted. */
  stage: 'pages' | 'figures';
  done: number;
  total: number;
  /** The name of the stage that has started last. */
  running?: string;
}
