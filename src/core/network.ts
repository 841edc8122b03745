/** Numbers in row-major order. Pictures are [batch, height, width, channels]. */
export interface Tensor {
  shape: number[];
  data: Float32Array;
}

/** A quarter of the size of the same floats, for pictures. Each byte stands for so many `unit`s. */
export interface Bytes {
  shape: number[];
  data: Uint8Array;
  unit: number;
}

export type Input = Tensor | Bytes;

/** Is the same for inputs that can share a compiled graph or a batch. */
export const formOf = (input: Input): string => [input.shape, 'unit' in input && input.unit].join();

export const inFloats = (input: Input): Tensor =>
  'unit' in input ? { shape: input.shape, data: new Float32Array(input.data).map((it) => it * input.unit) } : input;

/** A trained network, on whichever backend runs. Outputs come in the order that its `forward` returns them. */
export interface Network {
  (input: Input): Promise<Tensor[]>;
  /** A GPU pays for each run and each new shape, and hardly for padding; a processor pays only for size. */
  isOnGpu?: boolean;
}

/** The models of the main job, with what a figure might give each. Any other is loaded only when asked for. */
const USUAL_INPUTS: Record<string, { shape: number[]; unit?: number }> = {
  localiser: { shape: [1, 768, 768, 3], unit: 1 / 255 },
  recogniser: { shape: [1, 24, 4096, 1] },
  classifier: { shape: [3, 224, 224, 3], unit: 1 },
  'panel-owners': { shape: [1, 64, 5, 72] },
};

export const MAIN_MODELS = Object.keys(USUAL_INPUTS);

/** All zeros. */
export function usualInput(name: string): Input {
  const { shape, unit } = USUAL_INPUTS[name];
  const size = shape.reduce((size, side) => size * side);
  return unit ? { shape, data: new Uint8Array(size), unit } : { shape, data: new Float32Array(size) };
}

/** Gives the network in `public/models/<name>/`, loading it on first use. */
export type Networks = (name: string) => Network;
