/** What each group of methods hands to the table and the plots. */

export interface Scored {
  method: string;
  /** Each from 0 to 1. The rows of a group have the same measures. */
  measures: Record<string, number>;
  /** Of the model's files. */
  megabytes: number;
  /** Processor time for one figure or panel. */
  milliseconds: number;
}

/** A method whose weights are not there. */
export interface Absent {
  method: string;
  absent: true;
}

export type Row = Scored | Absent;

/** One training run. Every value but `step` gets a plot, and the runs of a group have the same values. */
export interface Curve {
  method: string;
  points: ({ step: number } & Record<string, number>)[];
}

export interface Comparison {
  rows: Row[];
  curves?: Curve[];
}

export interface Folders {
  /** The group's test set, with its truth.json. */
  data: string;
  /** The networks that Figlens does not ship. */
  networks?: string;
  /** For the group's own working files. */
  scratch: string;
}
