/** What turns a network's features into a class: dense layers or SVMs. */
import { least } from '../../src/core/collections.ts';
import { moments } from '../../src/core/statistics.ts';
import { CLASS_CODES, pathOf, type ClassCode } from '../../src/record/taxonomy.ts';
import { classProbabilities, fitHierarchy, likeliest } from '../../src/stages/classes/learning/svm.ts';
import { dot } from '../../src/stages/classes/learning/vectors.ts';
import { decorrelated } from './decorrelate.ts';
import type { Features } from './features.ts';

/** The class of the panel in a row of the features. */
export type Head = (row: number) => string;

const FIRST_COST = 10;
/** The solver converges while the cost times the variance in any one direction stays near this. */
const SOLVABLE = 300;
/** The autoencoder's publication leaves the cost open. */
const COSTS_TO_TRY = [0.001, 0.01, 0.1];
/** Keeps a feature that never varies from being divided by zero. */
const LEAST_SPREAD = 0.01;

/** The layers whose parameters' names start with `name`, with ReLU between them. */
export function denseHead({ tables }: Features, name: string): Head {
  const layers = [...tables]
    .filter(([table]) => table.startsWith(`${name}.`) && table.endsWith('.weight'))
    .map(([table, weights]) => ({ weights, bias: tables.get(table.replace(/weight$/, 'bias'))![0] }));
  return (row) => {
    const scores = layers.reduce((values, { weights, bias }, depth) => {
      const input = depth > 0 ? values.map((value) => Math.max(0, value)) : values;
      return bias.map((offset, unit) => offset + dot(weights[unit], input));
    }, tables.get('features')![row]);
    return CLASS_CODES[scores.indexOf(Math.max(...scores))];
  };
}

/** One-against-all SVMs whose cost has grown as Fisher's ratio did in training. */
export function separationSvm(features: Features): Head {
  const ratios = features.curve!.map(({ fisherRatio }) => fisherRatio);
  const cost = (FIRST_COST * ratios.at(-1)!) / ratios[0];
  return svmsOn(features, {}, (rows) => decorrelated(rows, features.fitted.length, SOLVABLE / cost))(cost);
}

export interface SvmDesign {
  /** Each node reads the features of its own copy of the encoder. */
  fineTuned?: boolean;
  /** The taxonomy's inner nodes have SVMs too. */
  hierarchical?: boolean;
}

/** With the cost that does best on the validation panels. */
export function validatedSvm(features: Features, design: SvmDesign): Head {
  const { fitted, validation } = features;
  const mistakesOf = (head: Head) => validation.filter((code, i) => head(fitted.length + i) !== code).length;
  return least(COSTS_TO_TRY.map(svmsOn(features, design)), mistakesOf)!;
}

function svmsOn(
  { tables, fitted }: Features,
  { fineTuned, hierarchical }: SvmDesign,
  prepare = (rows: Float32Array[]) => rows,
): (cost: number) => Head {
  const used = [...tables].filter(([name]) => fineTuned || name === 'features');
  const scaled = new Map(used.map(([name, rows]) => [name, prepare(standardised(rows, fitted.length))]));
  const rowsOf = (node: string) => scaled.get(fineTuned ? node : 'features')!;
  const paths = fitted.map(hierarchical ? pathOf : (code: ClassCode) => [code]);
  return (cost) => {
    const nodes = fitHierarchy((node) => rowsOf(node).slice(0, fitted.length), paths, { cost });
    return (row) => likeliest(classProbabilities(nodes, (node) => rowsOf(node)[row]));
  };
}

/** By the mean and spread of the first `count` rows. */
function standardised(rows: Float32Array[], count: number): Float32Array[] {
  const columns = Array.from(rows[0], (_, i) => moments(new Float32Array(count).map((_, row) => rows[row][i])));
  return rows.map((row) =>
    row.map((value, i) => (value - columns[i].mean) / Math.max(columns[i].spread, LEAST_SPREAD)),
  );
}
