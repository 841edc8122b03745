/** On WebGPU, a convolution adds its shortcut itself, which saves a pass over the result. */
import { registerOp } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import type { GraphNode } from './model-files.ts';

const WITH_SHORTCUT = 'ConvolutionWithShortcut';
const ACTIVATION = 'value = activation(value, coords)';

/** Joins each sum with a convolution that feeds nothing else. What comes of a mean is smaller than its sum, and stays apart. */
export function withShortcuts(nodes: GraphNode[]): GraphNode[] {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const uses = Map.groupBy(
    nodes.flatMap(({ input }) => input),
    (name) => name,
  );
  const isJoinable = ({ name, op, input }: GraphNode): boolean =>
    op === '_FusedConv2D' && uses.get(name)!.length === 1 && byName.get(input[0])!.op !== 'Mean';
  for (const { name, input } of nodes.filter(({ op }) => op === 'AddV2')) {
    const convolution = input.map((it) => byName.get(it)!).find(isJoinable);
    if (!convolution) continue;
    const shortcut = input.find((it) => it !== convolution.name)!;
    byName.set(name, { ...convolution, name, op: WITH_SHORTCUT, input: [...convolution.input, shortcut] });
    byName.delete(convolution.name);
  }
  return [...byName.values()];
}

/** The shortcut travels in the place of PReLU's weights, which no model has. */
export function teachShortcuts(): void {
  registerOp(WITH_SHORTCUT, ({ inputs: [x, filter, bias, preluActivationWeights], attrs }) => {
    const { strides, dilations, explicit_paddings: sides } = attrs as Record<string, number[]>;
    const [, activation = 'linear'] = attrs.fused_ops as string[];
    const options = {
      strides: strides.slice(1, 3),
      dilations: dilations.slice(1, 3),
      pad: [0, 2, 4, 6].map((i) => sides.slice(i, i + 2)),
      dataFormat: 'NHWC',
      activation: activation.toLowerCase(),
    };
    return tf.engine().runKernel<tf.Tensor>(tf.FusedConv2D, { x, filter, bias, preluActivationWeights }, options);
  });
}

/** The WGSL of a convolution that has been given a shortcut. */
export const addingShortcut = (code: string): string =>
  code.replace(ACTIVATION, `${ACTIVATION} + getPreluActivationWeightsByOutputCoords(coords)`);
