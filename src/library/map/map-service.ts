/** What the map's workers do. */
import { proxy } from 'comlink';
import { unpack } from './sketch.ts';
import { snapToGrid, type Grid } from './grid.ts';
import { Painter } from './painter.ts';
import { tsne } from './tsne.ts';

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
