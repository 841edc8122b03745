/** An exported model on the processor. LiteRT must have been loaded. */
import { loadAndCompile, Tensor as LiteRtTensor, type CompiledModel, type TypedArray } from '@litertjs/core';
import pLimit from 'p-limit';
import { sum } from '../../../core/collections.ts';
import { formOf, type Input, type Network } from '../../../core/network.ts';
import { tensorsIn, type ModelJson, type Ranges } from '../model-files.ts';
import { toFlatbuffer } from './flatbuffer.ts';
import { onBytes, quantise } from './quantise.ts';
import { translate, withLiteKernels, type Graph } from './translate.ts';

export interface Model extends Graph {
  ranges: Ranges;
}

/** From the contents of a model's `model.json` and `weights.bin`. */
export function readModel(json: unknown, weights: ArrayBuffer): Model {
  const { modelTopology, weightsManifest, userDefinedMetadata } = json as ModelJson;
  const constants = withLiteKernels(modelTopology.node, tensorsIn(weightsManifest[0].weights, weights));
  return { nodes: modelTopology.node, constants, ranges: {}, ...userDefinedMetadata };
}

/** Each compiled shape holds its own working memory, so the oldest go when their inputs pass this size together. */
const MOST_KEPT_VALUES = 300_000;

interface Compiled {
  runner: CompiledModel;
  inputSize: number;
  outputShapes: number[][];
}

export function networkOf(model: Model): Network {
  const kept = new Map<string, Compiled>();
  function makeRoom(inputSize: number): void {
    for (const [key, { runner }] of kept) {
      if (inputSize + sum([...kept.values()], (it) => it.inputSize) <= MOST_KEPT_VALUES) break;
      runner.delete();
      kept.delete(key);
    }
  }

  /** LiteRT compiles a graph for one shape. */
  async function compile(input: Input): Promise<Compiled> {
    const inputSize = input.data.length;
    makeRoom(inputSize);
    const graph = quantise(translate(model, input.shape), model.ranges);
    const runner = await loadAndCompile(toFlatbuffer('unit' in input ? onBytes(graph, input.unit) : graph), {
      accelerator: 'wasm',
    });
    const compiled = { runner, inputSize, outputShapes: graph.outputs.map((output) => output.shape) };
    kept.set(formOf(input), compiled);
    return compiled;
  }

  const inTurn = pLimit(1);
  return (given) =>
    inTurn(async () => {
      const { runner, outputShapes } = kept.get(formOf(given)) ?? (await compile(given));
      const input = new LiteRtTensor(given.data as TypedArray, given.shape);
      const outputs = await runner.run([input]).finally(() => input.delete());
      if (inTurn.pendingCount === 0) makeRoom(0);
      return outputs.map((output, index) => {
        const values = output.toTypedArray() as Float32Array;
        output.delete();
        return { shape: outputShapes[index], data: values };
      });
    });
}
