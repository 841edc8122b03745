/** From an exported graph to LiteRT's operators, for one shape of input. It knows what training/translate.py writes. */
import type { GraphNode } from '../model-files.ts';
import type { LiteGraph, LiteOperator, LiteTensor } from './flatbuffer.ts';

export interface Graph {
  nodes: GraphNode[];
  /** By the names of their nodes, with kernels as `withLiteKernels` leaves them. */
  constants: Map<string, LiteTensor>;
  outputs: string[];
}

/** Each operator's code, and that of its kind of options. */
export const OPERATORS = {
  add: [0, 11],
  convolution: [3, 1],
  depthwise: [4, 2],
  dense: [9, 8],
  multiply: [18, 21],
  relu: [19],
  relu6: [21],
  reshape: [22],
  resize: [23, 15],
  softmax: [25, 9],
  pad: [34],
  mean: [40, 27],
  quantise: [114],
  dequantise: [6],
};
const ACTIVATIONS: Partial<Record<string, number>> = { Relu: 1, Relu6: 3 };
const VALID = { byte: 1 };

type Fields = NonNullable<LiteOperator['options']>['fields'];
type Emit = (name: keyof typeof OPERATORS, inputs: LiteTensor[], shape: number[], ...fields: Fields) => LiteTensor;
type Rule = (inputs: LiteTensor[], attr: GraphNode['attr'], emit: Emit) => LiteTensor;

const integers = (values: ArrayLike<number>, shape = [values.length]): LiteTensor => ({
  shape,
  data: Int32Array.from(values),
});
const sizeOf = (shape: number[]): number => shape.reduce((size, side) => size * side, 1);
const activationOf = ({ fused_ops }: GraphNode['attr']) => ({
  byte: ACTIVATIONS[atob(fused_ops?.list?.s?.[1] ?? '')] ?? 0,
});

const convolution =
  (name: 'convolution' | 'depthwise'): Rule =>
  ([x, kernel, bias], attr, emit) => {
    const [paddings, strides, dilations] = [attr.explicit_paddings, attr.strides, attr.dilations].map(
      (it) => it!.list!.i!,
    );
    const padded = x.shape.map((side, axis) => side + 2 * paddings[2 * axis]);
    // LiteRT folds a padding into the convolution that follows it.
    const input = paddings.some(Boolean) ? emit('pad', [x, integers(paddings, [4, 2])], padded) : x;
    const sideOf = (axis: number) =>
      Math.floor((padded[axis] - dilations[axis] * (kernel.shape[axis] - 1) - 1) / strides[axis]) + 1;
    const across = (sizes: number[]) => [{ int: sizes[2] }, { int: sizes[1] }];
    const multiplier = name === 'depthwise' ? [{ int: 1 }] : [];
    const fields = [VALID, ...across(strides), ...multiplier, activationOf(attr), ...across(dilations)];
    return emit(name, [input, kernel, bias], [x.shape[0], sideOf(1), sideOf(2), bias.shape[0]], ...fields);
  };

const arithmetic =
  (name: 'add' | 'multiply'): Rule =>
  ([a, b], _, emit) => {
    // The size to enlarge to is worked out in the graph, and is known here.
    if (a.data instanceof Int32Array) return integers(a.data.map((side, axis) => side * b.data![axis]));
    return emit(name, [a, b], (sizeOf(a.shape) >= sizeOf(b.shape) ? a : b).shape, { byte: 0 });
  };

const RULES: Partial<Record<string, Rule>> = {
  _FusedConv2D: convolution('convolution'),
  FusedDepthwiseConv2dNative: convolution('depthwise'),
  _FusedMatMul: (inputs, attr, emit) =>
    emit('dense', inputs, [inputs[0].shape[0], inputs[2].shape[0]], activationOf(attr)),
  AddV2: arithmetic('add'),
  Mul: arithmetic('multiply'),
  Relu: ([x], _, emit) => emit('relu', [x], x.shape),
  Relu6: ([x], _, emit) => emit('relu6', [x], x.shape),
  Softmax: ([x], _, emit) => emit('softmax', [x], x.shape, { float: 1 }),
  Identity: ([x]) => x,
  Shape: ([x]) => integers(x.shape),
  Slice: ([x, from, count]) => integers(x.data!.slice(from.data![0], from.data![0] + count.data![0])),
  Reshape([x, wanted], _, emit) {
    const shape = [x.shape[0], wanted.data![1]];
    return emit('reshape', [x, integers(shape)], shape);
  },
  Mean([x, axes], { keep_dims }, emit) {
    const shape = x.shape.flatMap((side, axis) => (!axes.data!.includes(axis) ? side : keep_dims?.b ? 1 : []));
    return emit('mean', [x, axes], shape, { byte: Number(keep_dims?.b) });
  },
  ResizeBilinear([x, size], { align_corners, half_pixel_centers }, emit) {
    const flags = [align_corners, half_pixel_centers].map((flag) => ({ byte: Number(flag?.b) }));
    return emit('resize', [x, size], [x.shape[0], ...size.data!, x.shape[3]], null, null, ...flags);
  },
};

export interface Translated extends LiteGraph {
  /** By the names of their nodes. */
  tensors: Map<string, LiteTensor>;
}

export function translate({ nodes, constants, outputs }: Graph, shape: number[]): Translated {
  const [input, operators, tensors] = [{ shape }, [] as LiteOperator[], new Map(constants)];
  const emit: Emit = (name, inputs, shape, ...fields) => {
    const [[code, kind], output] = [OPERATORS[name], { shape }];
    operators.push({ code, inputs, output, options: kind ? { kind, fields } : undefined });
    return output;
  };
  for (const { name, op, input: names, attr } of nodes.filter(({ op }) => op !== 'Const')) {
    const rule = op === 'Placeholder' ? () => input : RULES[op];
    if (!rule) throw new Error(`The WebAssembly backend lacks the operator ${op}.`);
    tensors.set(
      name,
      rule(
        names.map((it) => tensors.get(it)!),
        attr,
        emit,
      ),
    );
  }
  return { input, operators, outputs: outputs.map((name) => tensors.get(name)!), tensors };
}

/** LiteRT wants a kernel's output channels first, but a depthwise one's last. */
export function withLiteKernels(nodes: GraphNode[], constants: Graph['constants']): Graph['constants'] {
  const turned = new Map(constants);
  for (const { op, input } of nodes.filter(({ op }) => op.includes('Fused'))) {
    const { shape, data } = constants.get(input[1])!;
    turned.set(
      input[1],
      op.includes('Depthwise') ? { shape: [1, ...shape.slice(0, 3)], data } : lastAxisFirst(shape, data!),
    );
  }
  return turned;
}

function lastAxisFirst(shape: number[], values: ArrayLike<number>): LiteTensor {
  const [channels, data] = [shape.at(-1)!, new Float32Array(values.length)];
  const each = values.length / channels;
  for (let i = 0; i < each; i++) {
    for (let channel = 0; channel < channels; channel++) data[channel * each + i] = values[i * channels + channel];
  }
  return { shape: [channels, ...shape.slice(0, -1)], data };
}
