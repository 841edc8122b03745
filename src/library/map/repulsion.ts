/** t-SNE's push between all points, by Barnes and Hut's method: a far square of points acts as one. */
import { quadtree, type QuadtreeInternalNode, type QuadtreeLeaf } from 'd3-quadtree';

/** A square acts as one when its side is less than this share of its distance. */
const FAR = 0.7;

interface Square {
  x: number;
  y: number;
  mass: number;
  /** The squared distance from which it acts as one. */
  reach: number;
  /** The place of the first square after those inside it. */
  next: number;
}

/** `places` holds x and y in turn, and so does the result. */
export function repulsion(places: Float64Array): Float64Array {
  const squares = squaresOf(places);
  const forces = new Float64Array(places.length);
  // Each point meets itself once, with a closeness of 1.
  let total = -places.length / 2;
  for (let i = 0; i < places.length; i += 2) {
    for (let at = 0; at < squares.length;) {
      const square = squares[at];
      const dx = places[i] - square.x;
      const dy = places[i + 1] - square.y;
      const distance = dx * dx + dy * dy;
      if (distance < square.reach) {
        at++;
        continue;
      }
      const closeness = 1 / (1 + distance);
      total += square.mass * closeness;
      forces[i] += square.mass * closeness * closeness * dx;
      forces[i + 1] += square.mass * closeness * closeness * dy;
      at = square.next;
    }
  }
  return forces.map((force) => force / Math.max(total, Number.EPSILON));
}

/** The tree as a list, each square before those inside it, which is much quicker to walk. */
function squaresOf(places: Float64Array): Square[] {
  const points = Array.from({ length: places.length / 2 }, (_, i) => 2 * i);
  const tree = quadtree(
    points,
    (i) => places[i],
    (i) => places[i + 1],
  );
  const squares: Square[] = [];
  function add(node: QuadtreeInternalNode<number> | QuadtreeLeaf<number>, side: number): Square {
    const square = { x: 0, y: 0, mass: 0, reach: node.length ? (side / FAR) ** 2 : 0, next: 0 };
    squares.push(square);
    if (node.length) {
      for (const child of node) {
        if (!child) continue;
        const { x, y, mass } = add(child, side / 2);
        square.mass += mass;
        square.x += ((x - square.x) * mass) / square.mass;
        square.y += ((y - square.y) * mass) / square.mass;
      }
    } else {
      square.x = places[node.data];
      square.y = places[node.data + 1];
      for (let leaf: QuadtreeLeaf<number> | undefined = node; leaf; leaf = leaf.next) square.mass++;
    }
    square.next = squares.length;
    return square;
  }
  const [[left], [right]] = tree.extent()!;
  add(tree.root(), right - left);
  return squares;
}
