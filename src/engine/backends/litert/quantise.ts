/** Turns a graph's convolutions to 8-bit arithmetic, which a processor does three times as fast. */
import type { Ranges } from '../model-files.ts';
import type { LiteGraph, LiteOperator, LiteTensor } from './flatbuffer.ts';
import { OPERATORS, type Translated } from './translate.ts';

const [CONVOLUTION, DEPTHWISE, ADD, PAD, RESIZE, QUANTISE, DEQUANTISE] = (
  ['convolution', 'depthwise', 'add', 'pad', 'resize', 'quantise', 'dequantise'] as const
).map((name) => OPERATORS[name][0]);

function stepsOf([least, most]: [number, number]): LiteTensor['steps'] {
  const scale = Math.max(most - least, 1e-6) / 255;
  return { scales: Float32Array.of(scale), zero: Math.round(-128 - least / scale), axis: 0 };
}

/** The same graph, taking bytes that each stand for so many of `unit`. */
export function onBytes({ input, operators, outputs }: LiteGraph, unit: number): LiteGraph {
  const bytes = { shape: input.shape, isUnsigned: true, steps: { scales: Float32Array.of(unit), zero: 0, axis: 0 } };
  // LiteRT goes from unsigned to signed bytes far more slowly than by way of floats.
  return { input: bytes, operators: [{ code: DEQUANTISE, inputs: [bytes], output: input }, ...operators], outputs };
}

export function quantise({ input, operators, outputs, tensors }: Translated, ranges: Ranges): LiteGraph {
  const stepsFor = new Map(
    [...tensors].flatMap(([name, tensor]) => (ranges[name] ? [[tensor, stepsOf(ranges[name])]] : [])),
  );
  const rewritten: LiteOperator[] = [];
  // Each value exists as floats, in 8 bits, or both, and is converted when the other is first needed.
  const [floats, eightBit] = [new Set([input]), new Map<LiteTensor, LiteTensor>()];
  function inEightBits(tensor: LiteTensor): LiteTensor {
    if (eightBit.has(tensor)) return eightBit.get(tensor)!;
    const output = { shape: tensor.shape, steps: stepsFor.get(tensor) };
    rewritten.push({ code: QUANTISE, inputs: [tensor], output });
    eightBit.set(tensor, output);
    return output;
  }
  function inFloats(tensor: LiteTensor): LiteTensor {
    if (tensor.data || floats.has(tensor)) return tensor;
    rewritten.push({ code: DEQUANTISE, inputs: [eightBit.get(tensor)!], output: tensor });
    floats.add(tensor);
    return tensor;
  }

  for (const operator of operators) {
    const { code, inputs, output } = operator;
    const keepsValues = code === PAD || code === RESIZE;
    if (keepsValues) stepsFor.set(output, stepsFor.get(inputs[0]));
    const needed = [...(code === ADD ? inputs : inputs.slice(0, 1)), output];
    if ([CONVOLUTION, DEPTHWISE, ADD, PAD, RESIZE].includes(code) && needed.every((it) => stepsFor.get(it))) {
      const x = inEightBits(inputs[0]);
      const rest = keepsValues ? [inputs[1]] : code === ADD ? [inEightBits(inputs[1])] : parametersOf(operator, x);
      eightBit.set(output, { shape: output.shape, steps: stepsFor.get(output) });
      rewritten.push({ ...operator, inputs: [x, ...rest], output: eightBit.get(output)! });
    } else {
      rewritten.push({ ...operator, inputs: inputs.map(inFloats) });
      floats.add(output);
    }
  }
  return { input, outputs: outputs.map(inFloats), operators: rewritten };
}

/** A graph is written anew for each shape of input, and its kernels stay the same. */
const kernels = new WeakMap<LiteTensor, LiteTensor>();

function parametersOf({ code, inputs: [, exact, bias] }: LiteOperator, x: LiteTensor): LiteTensor[] {
  const kernel = kernels.get(exact) ?? quantisedKernel(exact, code === DEPTHWISE ? 3 : 0);
  kernels.set(exact, kernel);
  const scales = kernel.steps!.scales.map((scale) => scale * x.steps!.scales[0]);
  const data = Int32Array.from(bias.data!, (value, channel) => Math.round(value / scales[channel]));
  return [kernel, { shape: bias.shape, data, steps: { scales, zero: 0, axis: 0 } }];
}

/** Keeps the bias of a channel whose weights have died within 32 bits. */
const LEAST_SCALE = 1e-6;

/** Each output channel has its own scale. They lie along `axis`, the first or the last. */
function quantisedKernel({ shape, data: values = new Float32Array() }: LiteTensor, axis: number): LiteTensor {
  const [channels, data] = [shape[axis], new Int8Array(values.length)];
  const each = values.length / channels;
  const [between, within] = axis ? [1, channels] : [each, 1];
  const scales = new Float32Array(channels).map((_, channel) => {
    const [first, end] = [channel * between, channel * between + each * within];
    let scale = LEAST_SCALE;
    for (let i = first; i < end; i += within) scale = Math.max(scale, Math.abs(values[i]) / 127);
    for (let i = first; i < end; i += within) data[i] = Math.round(values[i] / scale);
    return scale;
  });
  return { shape, data, steps: { scales, zero: 0, axis } };
}
