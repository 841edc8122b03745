/** The edges of bars and boxes, which the network marks along their width. */
import { sum } from '../../../core/collections.ts';
import type { Point } from '../../../core/geometry.ts';
import { sigmoid } from '../../text/locating/heatmap.ts';
import { FINE, type SpotKind, SPOTS } from './channels.ts';
import type { PlotArea } from './plots.ts';
import type { Cells } from './sight.ts';
import { type Spot, summit } from './spots.ts';

/** The logit at which an edge fades out. */
const FAINTEST = -1.7;
/** An edge is two where it dips to this share of the lesser peak beside it. */
const DIP = 0.62;
/** In cells, round the plot. */
const OVERHANG = 4;

export interface Edge extends Spot {
  /** In working pixels. */
  length: number;
}

interface Crest {
  u: number;
  v: number;
  score: number;
}

/** Strongest first. */
export function findEdges(cells: Cells, { box, horizontal }: PlotArea, kind: SpotKind): Edge[] {
  const { columns, rows, channels, data } = cells;
  const [uAxis, vAxis] = horizontal ? [1, 0] : [0, 1];
  const uStep = (horizontal ? columns : 1) * channels;
  const vStep = (horizontal ? 1 : columns) * channels;
  const firstOn = (axis: number) => Math.max(1, Math.floor(box[axis] / FINE) - OVERHANG);
  const endOn = (axis: number) => Math.min((axis ? rows : columns) - 1, Math.ceil(box[axis + 2] / FINE + OVERHANG));
  const chains: Crest[][] = [];
  let open: Crest[][] = [];
  for (let u = firstOn(uAxis); u < endOn(uAxis); u++) {
    const continued: Crest[][] = [];
    const start = u * uStep + SPOTS.indexOf(kind);
    for (const v of peaksAlong(data, start, vStep, firstOn(vAxis), endOn(vAxis))) {
      const i = start + v * vStep;
      const crest = { u, v: v + summit(data[i - vStep], data[i], data[i + vStep]), score: sigmoid(data[i]) };
      const chain =
        open.find((one) => !continued.includes(one) && Math.abs(one[one.length - 1].v - crest.v) < 0.7) ?? [];
      if (chain.push(crest) === 1) chains.push(chain);
      continued.push(chain);
    }
    open = continued;
  }
  return chains
    .flatMap(partedAtDips)
    .map((chain) => {
      const score = Math.max(...chain.map((crest) => crest.score));
      const core = chain.filter((crest) => crest.score > score / 2);
      const mean = (name: 'u' | 'v') =>
        sum(core, (crest) => crest[name] * crest.score) / sum(core, (crest) => crest.score);
      const place = (u: number, v: number) =>
        (horizontal ? [v, u] : [u, v]).map((cell) => (cell + 0.5) * FINE) as Point;
      return { at: place(mean('u'), mean('v')), score, length: core.length * FINE };
    })
    .sort((a, b) => b.score - a.score);
}

function peaksAlong(data: Float32Array, start: number, step: number, from: number, to: number): number[] {
  const peaks: number[] = [];
  for (let v = from, i = start + from * step; v < to; v++, i += step) {
    if (data[i] >= FAINTEST && data[i] >= data[i - step] && data[i] > data[i + step]) peaks.push(v);
  }
  return peaks;
}

function partedAtDips(chain: Crest[]): Crest[][] {
  const scores = chain.map(({ score }) => score);
  const depths = scores.map(
    (score, i) => score / Math.min(Math.max(...scores.slice(0, i + 1)), Math.max(...scores.slice(i))),
  );
  const deepest = depths.indexOf(Math.min(...depths));
  return depths[deepest] > DIP ? [chain] : [chain.slice(0, deepest), chain.slice(deepest + 1)].flatMap(partedAtDips);
}
