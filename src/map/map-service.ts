/** What the map's workers do. */
import { proxy } from 'comlink';
import { unpack } from '../learn/sketch';
import { snapToGrid, type Grid } from './grid';
import { Painter } from './painter';
import { tsne } from './tsne';

export const mapService = {
  layOut(sketches: Float32Array, onProgress: (share: number) => void): Grid {
    let told = 0;
    const tell = (share: number): void => {
      if (share > told + 0.02) onProgress((told = share));
    };
    return snapToGrid(tsne(unpack(sketches), tell));
  },

  painter: (...parts: ConstructorParameters<typeof Painter>) => proxy(new Painter(...parts)),
};

export type MapService = typeof mapService;
