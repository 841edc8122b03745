/**
 * Runs the glyph classifier. Its three dense layers are multiplied out here, so that a page worker can read glyphs
 * as it parses, and needs no TensorFlow.js.
 */
import { assetUrl } from '../../../../core/assets.ts';
import { DownloadError } from '../../../../core/errors.ts';
import { featuresOf } from './features.ts';
import type { Outline } from './outline.ts';

/** A score for each class, which is its log probability but for a constant. The outline must have ink. */
export type Classifier = (outline: Outline) => Float32Array;

/** Each figure of a paper brings its own subsets of the same few fonts. A shape's scores take 1.4 kB. */
const SHAPES_KEPT = 3000;

type Network = (features: Float32Array) => Float32Array;

interface Model {
  weightsManifest: [{ weights: { shape: number[]; dtype: string }[] }];
}

let shipped: Classifier | undefined;

export const glyphClassifier = async (): Promise<Classifier> =>
  (shipped ??= await loadClassifier(assetUrl('models/glyphs/')));

/** `folder` is the address of the model's files, ending in a slash. */
export async function loadClassifier(folder: string): Promise<Classifier> {
  const download = async (name: string): Promise<Response> => {
    const response = await fetch(folder + name);
    if (!response.ok) throw new Error(response.statusText);
    return response;
  };
  try {
    const [model, weights] = await Promise.all([download('model.json'), download('weights.bin')]);
    return remembering(networkOf((await model.json()) as Model, await weights.arrayBuffer()));
  } catch (cause) {
    throw new DownloadError('The glyphs model', cause);
  }
}

function remembering(network: Network): Classifier {
  const known = new Map<number, Float32Array>();
  return (outline) => {
    // A sum with uneven weights, which two shapes share only if they are the same.
    let key = outline.advance;
    for (const points of outline.contours) for (const value of points) key = (1.618 * key + value + 3) % 1e3;
    let scores = known.get(key);
    if (known.size === SHAPES_KEPT) known.clear();
    if (!scores) known.set(key, (scores = network(featuresOf(outline))));
    return scores;
  };
}

export function networkOf({ weightsManifest: [{ weights }] }: Model, buffer: ArrayBuffer): Network {
  const tensors: Float32Array[] = [];
  let offset = 0;
  for (const { shape, dtype } of weights) {
    const length = shape.reduce((product, side) => product * side);
    if (dtype === 'float32') tensors.push(new Float32Array(new Float16Array(buffer, offset, length)));
    offset += length * (dtype === 'float32' ? 2 : 4);
  }
  return (values) => {
    for (let i = 0; i < tensors.length; i += 2) values = dense(values, tensors[i], tensors[i + 1]);
    return values;
  };
}

/** Passing over the inputs that are not positive is the ReLU of the layer before, and saves half of the work. */
function dense(inputs: Float32Array, kernel: Float32Array, bias: Float32Array): Float32Array {
  const outputs = bias.slice();
  const { length } = outputs;
  const rows: number[] = [];
  const values: number[] = [];
  for (let i = 0; i < inputs.length; i++) {
    if (inputs[i] <= 0) continue;
    rows.push(i * length);
    values.push(inputs[i]);
  }
  // Four rows at a time is twice as fast, so they are padded with rows that count for nothing.
  while (rows.length % 4) {
    rows.push(0);
    values.push(0);
  }
  for (let n = 0; n < rows.length; n += 4) {
    const [i0, i1, i2, i3] = [rows[n], rows[n + 1], rows[n + 2], rows[n + 3]];
    const [x0, x1, x2, x3] = [values[n], values[n + 1], values[n + 2], values[n + 3]];
    for (let j = 0; j < length; j++) {
      outputs[j] += x0 * kernel[i0 + j] + x1 * kernel[i1 + j] + x2 * kernel[i2 + j] + x3 * kernel[i3 + j];
    }
  }
  return outputs;
}
