/** t-SNE over each point's nearest neighbours. The same rows always give the same places. */
import type { Point } from '../../core/geometry.ts';
import { nearestNeighbours, type Neighbour } from '../../stages/classes/learning/neighbours.ts';
import { seededRandom } from '../../stages/classes/learning/random.ts';
import { repulsion } from './repulsion.ts';

const MAX_PERPLEXITY = 20;
/** At first the pull is exaggerated, so that clusters form before they settle. */
const PHASES = [
  { steps: 120, pull: 12, momentum: 0.5 },
  { steps: 230, pull: 1.5, momentum: 0.8 },
];
const STEPS = PHASES.flatMap((phase) => Array<typeof phase>(phase.steps).fill(phase));
/** With this many points, finding the neighbours takes as long as moving them. */
const EVEN_WORK_POINTS = 12_000;

interface Link {
  from: number;
  to: number;
  weight: number;
}

/** `rows` are of unit length. */
export function tsne(rows: Float32Array[], onProgress: (share: number) => void): Point[] {
  if (rows.length < 2) return rows.map(() => [0, 0]);
  const perplexity = Math.min(MAX_PERPLEXITY, Math.max(1, rows.length / 6));
  const searching = rows.length / (rows.length + EVEN_WORK_POINTS);
  const lists = nearestNeighbours(rows, Math.ceil(3 * perplexity), (share) => onProgress(share * searching));
  const links = lists.flatMap((list, from) =>
    affinities(list, perplexity).map((share, i) => ({ from, to: list[i].index, weight: share / (2 * rows.length) })),
  );

  const random = seededRandom();
  const places = Float64Array.from({ length: 2 * rows.length }, () => (random() - 0.5) * 1e-3);
  const [speeds, gains] = [places.map(() => 0), places.map(() => 1)];
  for (const [step, { pull, momentum }] of STEPS.entries()) {
    const forces = repulsion(places);
    attract(forces, places, links, pull);
    const rate = rows.length / pull;
    for (let i = 0; i < places.length; i++) {
      gains[i] = Math.max(0.01, forces[i] * speeds[i] > 0 ? gains[i] + 0.2 : gains[i] * 0.8);
      speeds[i] = momentum * speeds[i] + rate * gains[i] * forces[i];
      places[i] += speeds[i];
    }
    onProgress(searching + ((1 - searching) * step) / STEPS.length);
  }
  return rows.map((_, i) => [places[2 * i], places[2 * i + 1]]);
}

function attract(forces: Float64Array, places: Float64Array, links: Link[], pull: number): void {
  for (const { from, to, weight } of links) {
    const dx = places[2 * to] - places[2 * from];
    const dy = places[2 * to + 1] - places[2 * from + 1];
    const strength = (pull * weight) / (1 + dx * dx + dy * dy);
    forces[2 * from] += strength * dx;
    forces[2 * from + 1] += strength * dy;
    forces[2 * to] -= strength * dx;
    forces[2 * to + 1] -= strength * dy;
  }
}

/** A Gaussian over the neighbours, whose width is bisected until it spans about `perplexity` of them. */
function affinities(neighbours: Neighbour[], perplexity: number): number[] {
  let shares: number[] = [];
  for (let [low, high] = [-5, 15]; high - low > 0.01;) {
    const middle = (low + high) / 2;
    const weights = neighbours.map(({ cosine }) => Math.exp((cosine - neighbours[0].cosine) * 2 ** middle));
    const total = weights.reduce((sum, weight) => sum + weight);
    shares = weights.map((weight) => weight / total);
    const entropy = shares.reduce((sum, share) => sum - (share && share * Math.log(share)), 0);
    if (entropy > Math.log(perplexity)) low = middle;
    else high = middle;
  }
  return shares;
}
