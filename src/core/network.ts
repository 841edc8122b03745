/** Numbers in row-major order. Pictures are [batch, height, width, channels]. */
export interface Tensor {
  shape: number[];
  data: Float32Array;
}

/** A trained network, on whichever backend runs. Outputs come in the order that its `forward` returns them. */
export type Network = (input: Tensor) => Promise<Tensor[]>;

/** The models of the main job. Any other is loaded only when a setting asks for it. */
export const MAIN_MODELS = ['localiser', 'recogniser', 'classifier'];

/** Gives the network in `public/models/<name>/`, loading it on first use. */
export type Networks = (name: string) => Network;
