/** The files that training/export.py writes for a model. */
import { DownloadError } from '../../core/errors.ts';
import type { Network, Tensor } from '../../core/network.ts';

export type Manifest = { name: string; shape: number[]; dtype: string }[];

interface Attribute {
  b?: boolean;
  list?: { i?: number[]; s?: string[] };
}

export interface GraphNode {
  name: string;
  op: string;
  input: string[];
  attr: Partial<Record<string, Attribute>>;
}

/** The values that each node takes, by its name. training/calibrate.ts measures them. A node without one stays float. */
export type Ranges = Partial<Record<string, [least: number, most: number]>>;

export interface ModelJson {
  modelTopology: { node: GraphNode[] };
  weightsManifest: [{ weights: Manifest }];
  userDefinedMetadata: { outputs: string[]; ranges?: Ranges };
}

/** Floats are stored in 16 bits. */
export function tensorsIn(manifest: Manifest, bytes: ArrayBuffer) {
  let end = 0;
  return new Map(
    manifest.map(({ name, shape, dtype }) => {
      const size = shape.reduce((size, side) => size * side, 1);
      const take = (bytesEach: number) => bytes.slice(end, (end += size * bytesEach));
      const data = dtype === 'int32' ? new Int32Array(take(4)) : new Float32Array(new Float16Array(take(2)));
      return [name, { shape, data }];
    }),
  );
}

/** A model's JSON file and the numbers that go with it. `folder` is an address. */
export async function fetchPair(folder: string, json: string, numbers: string): Promise<[unknown, ArrayBuffer]> {
  const get = async (file: string) => {
    const response = await fetch(folder + file);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response;
  };
  try {
    return await Promise.all([get(json).then((it) => it.json()), get(numbers).then((it) => it.arrayBuffer())]);
  } catch (cause) {
    throw new DownloadError(`The ${folder.split('/').at(-2)} model`, cause);
  }
}

/** Rounding the weights to float16 moves the outputs by up to about 0.01; a broken driver, by far more. */
export const KNOWN_ANSWER_TOLERANCE = 0.05;

/** How far a network strays from PyTorch on the input that ships with it, as a share of the output's largest value. */
export async function strayingOf(network: Network, folder: string): Promise<number> {
  const [manifest, bytes] = await fetchPair(folder, 'check.json', 'check.bin');
  const [input, ...expected] = [...tensorsIn(manifest as Manifest, bytes).values()] as Tensor[];
  const actual = await network(input);
  const errors = expected.map(({ data }, output) => {
    const largest = data.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return data.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[output].data[i])), 0) / largest;
  });
  return Math.max(...errors);
}
