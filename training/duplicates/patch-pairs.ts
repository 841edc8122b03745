/** The patches that show the same spot in a planted copy and in its source, for fitting the projection. */
import type { Planted } from '../../bench/duplicates/plant.ts';
import { compose, invert, mapPoint, containsPoint } from '../../src/core/geometry.ts';
import { frameAt, viewAt, type Fingerprint } from '../../src/stages/duplicates/fingerprint/fingerprint.ts';
import { FREQUENCIES, TERMS } from '../../src/stages/duplicates/fingerprint/patches.ts';
import { poseMatrix, POSES } from '../../src/stages/duplicates/search/codes.ts';

/** How far two frames may differ, in radii of the spot, and still count as the same. */
const TOLERANCE = 0.5;

const termsAt = ({ terms }: Fingerprint, patch: number): number[] => [
  ...terms.subarray(TERMS * patch, TERMS * (patch + 1)),
];

function posed(terms: number[], pose: number): number[] {
  return terms.map((_, i) => {
    const [u, v] = [i % FREQUENCIES, Math.floor(i / FREQUENCIES)];
    return terms[pose & 4 ? u * FREQUENCIES + v : i] * (pose & u & 1 ? -1 : 1) * ((pose >> 1) & v & 1 ? -1 : 1);
  });
}

export function* patchPairs(copy: Fingerprint, source: Fingerprint, { toSource, region, isBlot }: Planted) {
  const toB = compose(invert(source.toCrop), compose(toSource, copy.toCrop));
  for (const patch of copy.views.keys()) {
    const [view, frame] = [viewAt(copy, patch), frameAt(copy, patch)];
    if (!containsPoint(region, mapPoint(copy.toCrop, [frame[4], frame[5]]))) continue;
    for (const other of source.views.keys()) {
      if (viewAt(source, other) !== view) continue;
      const left = compose(invert(frameAt(source, other)), compose(toB, frame));
      if (Math.hypot(left[4], left[5]) > TOLERANCE) continue;
      const pose = POSES[view].find(
        (it) => Math.hypot(...poseMatrix(it).map((value, k) => value - left[k])) < TOLERANCE,
      );
      if (pose === undefined) continue;
      const [a, b] = [posed(termsAt(copy, patch), pose), termsAt(source, other)];
      if (copy !== source || patch !== other) yield { view, isBlot, a, b };
    }
  }
}
