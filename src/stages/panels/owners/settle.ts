/** Straight cuts only say roughly where panels are. Here a network moves parts of the figure to their own panels. */
import { least, sum } from '../../../core/collections.ts';
import { area, iou, sharedArea, union, type Box } from '../../../core/geometry.ts';
import type { Networks } from '../../../core/network.ts';
import { gather } from '../ink/gather.ts';
import type { Scene } from '../ink/scene.ts';
import { withoutSlivers } from '../ink/slivers.ts';
import type { LetteredPanel } from '../lettered/layout-score.ts';
import { CANDIDATES, evidenceOf, FEATURES, type Evidence } from './evidence.ts';
import { partsOf, type Claimant, type Part } from './parts.ts';

/** Parts go through the network this many at a time, so that a GPU meets one shape. */
const BATCH = 64;
/** The log-odds that a move needs to lay one box wholly over another. Without it, stray moves stretch good boxes. */
const OVERLAP_PRICE = 8;
/** A part this large, as a share of its region, is always in its owner's box. A smaller one may be left out. */
const ARTWORK = 0.04;
/** A panel whose artwork spans less of its region is one of text or dots. */
const LEAST_CORE = 0.12;
/** Panels that would overlap this much keep what the cuts gave them. */
const ALIKE = 0.5;

interface Verdict {
  part: Part;
  owner: number;
  /** The log-odds of this owner against the present one. */
  margin: number;
}

/** The panels as the cuts left them, and the parts that they compete for. */
export function contestOf(scene: Scene, panels: LetteredPanel[]): { claimants: Claimant[]; parts: Part[] } {
  const claimants = panels.map(({ box, mark }) => ({ region: withoutSlivers(scene.map, box), mark }));
  return { claimants, parts: partsOf(scene, claimants) };
}

/** A box for each panel. Insets keep theirs. */
export async function settle(scene: Scene, panels: LetteredPanel[], networks: Networks): Promise<Box[]> {
  const apart = panels.filter(({ isInset }) => !isInset);
  const { claimants, parts } = contestOf(scene, apart);
  const verdicts = await verdictsOn(parts, evidenceOf(scene.map, parts, claimants), networks);
  const boxes = boxesOf(claimants, afterMoves(claimants, parts, verdicts));
  return panels.map((panel) => (panel.isInset ? panel.box : boxes[apart.indexOf(panel)]));
}

async function verdictsOn(parts: Part[], { candidates, features }: Evidence, networks: Networks): Promise<Verdict[]> {
  const size = BATCH * CANDIDATES * FEATURES;
  const batches = Array.from({ length: Math.ceil(features.length / size) }, (_, i) => {
    const data = new Float32Array(size);
    data.set(features.subarray(i * size, (i + 1) * size));
    return networks('panel-owners')({ shape: [1, BATCH, CANDIDATES, FEATURES], data });
  });
  const scores = (await Promise.all(batches)).flatMap(([{ data }]) => [...data]);
  return parts.map((part, i) => {
    const scoreOf = (slot: number) => scores[i * CANDIDATES + slot];
    const best = least(candidates[i].keys(), (slot) => -scoreOf(slot)) ?? 0;
    return { part, owner: candidates[i][best], margin: scoreOf(best) - scoreOf(0) };
  });
}

/** What would pass from one panel to another goes together, if the network is sure enough to pay for any overlap. */
function afterMoves(claimants: Claimant[], parts: Part[], verdicts: Verdict[]): Part[] {
  const changes = verdicts.filter(({ part, owner }) => owner !== part.owner);
  const moves = [...Map.groupBy(changes, ({ part, owner }) => `${part.owner} ${owner}`).values()]
    .map((move) => {
      const size = sum(move, ({ part }) => area(part.box));
      return { move, margin: sum(move, ({ part, margin }) => area(part.box) * margin) / size };
    })
    .sort((a, b) => b.margin - a.margin);
  let [settled, overlap] = [parts, overlapOf(coresOf(claimants, parts))];
  for (const { move, margin } of moves) {
    const moving = new Set(move.map(({ part }) => part));
    const tried = settled.map((part) => (moving.has(part) ? { ...part, owner: move[0].owner } : part));
    const after = overlapOf(coresOf(claimants, tried));
    if (margin >= OVERLAP_PRICE * (after - overlap)) [settled, overlap] = [tried, after];
  }
  return settled;
}

/** Over all pairs, the share of the smaller box that the other covers. */
const overlapOf = (boxes: Box[]): number =>
  sum([...boxes.entries()], ([i, a]) => sum(boxes.slice(0, i), (b) => sharedArea(a, b) / Math.min(area(a), area(b))));

const isArtwork = (claimants: Claimant[], { box, owner }: Part): boolean =>
  owner >= 0 && area(box) >= ARTWORK * area(claimants[owner].region);

function coresOf(claimants: Claimant[], parts: Part[]): Box[] {
  return claimants.map(({ mark, region }, i) => {
    const own = parts.filter(({ owner }) => owner === i);
    const spans = [own.filter((part) => isArtwork(claimants, part)), own].map((some) =>
      union([...(mark ? [mark] : []), ...some.map(({ box }) => box)]),
    );
    return spans.find((span) => area(span) > LEAST_CORE * area(region)) ?? region;
  });
}

function boxesOf(claimants: Claimant[], parts: Part[]): Box[] {
  const loose = parts.filter((part) => !isArtwork(claimants, part));
  const boxes = gather(
    coresOf(claimants, parts),
    loose.map(({ box, owner }) => ({ box, home: owner < 0 ? undefined : owner })),
  );
  const isCopy = (box: Box) => boxes.some((other) => other !== box && iou(box, other) >= ALIKE);
  return boxes.map((box, i) => (isCopy(box) ? claimants[i].region : box));
}
