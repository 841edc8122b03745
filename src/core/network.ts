/** Numbers in row-major order. Pictures are [batch, height, width, channels]. */
export interface Tensor {
  shape: number[];
  data: Float32Array;
}

/** A trained network, on whichever backend runs. Outputs come in the order that its `forward` returns them. */
export interface Network {
  (input: Tensor): Promise<Tensor[]>;
  /** A GPU pays for each new shape and hardly for padding; a processor pays only for size. */
  wantsFixedShapes?: boolean;
}

/** The models of the main job, with the shapes that a GPU prepares for. Any other is loaded only when asked for. */
export const USUAL_INPUTS: Record<string, number[][]> = {
  localiser: [
    [1, 320, 320, 3],
    [8, 320, 320, 3],
  ],
  recogniser: [
    [1, 24, 2048, 1],
    [4, 24, 2048, 1],
  ],
  classifier: [
    [1, 224, 224, 3],
    [4, 224, 224, 3],
  ],
  'panel-owners': [[1, 64, 5, 72]],
};

export const MAIN_MODELS = Object.keys(USUAL_INPUTS);

/** Gives the network in `public/models/<name>/`, loading it on first use. */
export type Networks = (name: string) => Network;
