/** How values reach a GPU and come back. */
import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { inFloats, type Input } from '../../core/network.ts';

const WORKGROUP = 128;

/** TensorFlow.js knows only 32-bit values. On WebGPU, pictures go up in 8 bits and results come down in 16. */
const isPacking = (): boolean => tf.getBackend() === 'webgpu';

export function upload(input: Input): tf.Tensor {
  if (!('unit' in input && isPacking())) return tf.tensor(inFloats(input).data, input.shape);
  const { shape, data, unit } = input;
  const words = new Int32Array(Math.ceil(data.length / 4));
  new Uint8Array(words.buffer).set(data);
  const byte = 'extractBits(bitcast<u32>(X[index / 4]), 8 * u32(index % 4), 8)';
  return tf.reshape(computed(tf.tensor1d(words, 'int32'), data.length, 'float32', `f32(${byte}) * ${unit}`), shape);
}

/** Joined, so that a GPU is read back once. */
export function forReading(outputs: tf.Tensor[]): tf.Tensor {
  const joined = tf.concat(outputs.map((output) => tf.reshape(output, [-1])));
  const pair = 'vec2(X[2 * index], X[min(2 * index + 1, uniforms.xShape - 1)])';
  return isPacking()
    ? computed(joined, Math.ceil(joined.size / 2), 'int32', `bitcast<i32>(pack2x16float(${pair}))`)
    : joined;
}

/** Takes what `forReading` gave, and disposes of it. */
export async function read(joined: tf.Tensor): Promise<Float32Array> {
  const values = await joined.data().finally(() => joined.dispose());
  return values instanceof Float32Array ? values : new Float32Array(new Float16Array(values.buffer));
}

/** Whether every byte comes back as it went. */
export async function carriesBytes(): Promise<boolean> {
  const data = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const values = await read(tf.tidy(() => forReading([upload({ shape: [data.length], data, unit: 1 })])));
  return data.every((byte, i) => values[i] === byte);
}

/** `value` is WGSL, in terms of the array `X` and the result's `index`. */
function computed(x: tf.Tensor, size: number, type: tf.DataType, value: string): tf.Tensor {
  const program: WebGPUProgram = {
    shaderKey: value,
    variableNames: ['X'],
    outputShape: [size],
    size: true,
    workgroupSize: [WORKGROUP, 1, 1],
    dispatchLayout: { x: [0] },
    dispatch: [Math.ceil(size / WORKGROUP), 1, 1],
    getUserCode: () => `fn main(index: i32) { if (index < uniforms.size) { result[index] = ${value}; } }`,
  };
  return tf.engine().makeTensorFromTensorInfo((tf.backend() as WebGPUBackend).runWebGPUProgram(program, [x], type));
}
