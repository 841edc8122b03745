/** Reads the features that training/methods writes for a network. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tensorsIn, type Manifest } from '../../src/engine/backends/model-files.ts';
import type { ClassCode } from '../../src/record/taxonomy.ts';

/** The rows of every table of features are the fitted panels, then the validation panels, then the scored ones. */
interface Description {
  fitted: ClassCode[];
  validation: ClassCode[];
  /** As truth.json names them. */
  scored: string[];
  megabytes: number;
  milliseconds: number;
  /** On the validation panels, for a network that was trained for a head. */
  curve?: { step: number; accuracy: number; macroF1: number; fisherRatio: number }[];
}

export interface Features extends Description {
  /** Tables of features and the heads' parameters, row by row. A vector is one row. */
  tables: Map<string, Float32Array[]>;
}

/** Null if the network was not trained. */
export async function readFeatures(networks: string | undefined, name: string): Promise<Features | null> {
  if (!networks || !existsSync(join(networks, name))) return null;
  const read = (file: string) => readFileSync(join(networks, name, file));
  const { tensors, ...description } = JSON.parse(read('features.json').toString()) as Description & {
    tensors: Manifest;
  };
  const tables = [...tensorsIn(tensors, new Uint8Array(read('features.bin')).buffer)].map(
    ([table, { shape, data }]) => {
      const [values, width] = [data as Float32Array, shape.at(-1)!];
      const rows = Array.from({ length: values.length / width }, (_, i) => values.subarray(i * width, (i + 1) * width));
      return [table, rows] as const;
    },
  );
  return { ...description, tables: new Map(tables) };
}
