/** What the letters and the cuts say of a figure, on a small copy of it. */
import { mapBox, type Box, type Matrix } from '../../core/geometry.ts';
import type { TextLine } from '../../record/schema.ts';
import type { Crop } from '../../sources/crop.ts';
import { findMarkers, namedLetters } from './captions/caption-markers.ts';
import { InkMap, isBlackPlate, LONGEST_SIDE, type Ground } from './ink/ink-map.ts';
import { sceneOf, type Scene } from './ink/scene.ts';
import { shrink } from './ink/shrink.ts';
import { STRAY_WORTH, type LetteredPanel, type ScoredPanel } from './lettered/layout-score.ts';
import { letteredLayout } from './lettered/lettered-layout.ts';
import { findLetterings, PLAIN_WEIGHT, type Lettering } from './lettered/letters.ts';
import { subLetterings } from './lettered/sub-letters.ts';
import { inReadingOrder } from './reading-order.ts';

/** A cut that scores less follows nothing that the eye can see. */
const UNSEEN_BORDER = -0.8;

/** `lettered` is undefined where no cut by letters pays. */
export function roughLayout(
  { pixels, pictures }: Pick<Crop, 'pixels' | 'pictures'>,
  { text, caption }: { text: TextLine[]; caption: string | null },
) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(pixels.width, pixels.height));
  const small = shrink(pixels, Math.round(pixels.width * scale) || 1, Math.round(pixels.height * scale) || 1);
  const toMap: Matrix = [small.width / pixels.width, 0, 0, small.height / pixels.height, 0, 0];
  const sceneOn = (ground: Ground) => sceneOf(new InkMap(small, ground), toMap, pictures ?? [], text);
  const scene = sceneOn('paper');
  const named = namedLetters(findMarkers(caption ?? ''));
  // Wells and clones are named A1 and A2 too, so a caption must speak of letters.
  const letterings = [
    ...findLetterings(text, named),
    ...(caption === null || named.length > 0 ? subLetterings(text) : []),
  ].map((lettering) => ({
    ...lettering,
    candidates: lettering.candidates.map((it) => ({ ...it, box: mapBox(toMap, it.box), line: mapBox(toMap, it.line) })),
  }));

  const namedCount = caption === null ? null : named.length;
  let lettered = bestLettered(scene, letterings, namedCount);
  if (letterings.length > 0 && (lettered?.worstCut ?? -Infinity) < UNSEEN_BORDER && isBlackPlate(small)) {
    const onBlack = bestLettered(sceneOn('black'), letterings, namedCount);
    if (onBlack && onBlack.score > (lettered?.score ?? 0)) lettered = onBlack;
  }
  return { small, toMap, scene, lettered };
}

function bestLettered(scene: Scene, letterings: Lettering[], named: number | null) {
  return letterings
    .map((lettering) => ({
      scene,
      lettering,
      ...letteredLayout(scene, lettering, named && (lettering.labels?.length ?? named)),
    }))
    .filter(({ panels }) => panels.length > 1)
    .sort((a, b) => b.score - a.score)
    .at(0);
}

/**
 * In the order of their letters. Those that the cuts left without one get the spare letters as they are read, and
 * with each its mark, if that stands plainly elsewhere.
 */
export function withAllLetters(panels: ScoredPanel[], { alphabet, candidates }: Lettering): LetteredPanel[] {
  // A stray letter says less than the sequence does.
  const isPlaced = ({ worth }: ScoredPanel) => worth > STRAY_WORTH;
  const spare = alphabet.filter((letter) => !panels.some((panel) => isPlaced(panel) && panel.letter === letter));
  const markOf = (letter: string | null): Box | undefined =>
    letter ? candidates.find((it) => it.letter === letter && it.weight > PLAIN_WEIGHT)?.box : undefined;
  const rank = ({ letter }: LetteredPanel) => (letter ? alphabet.indexOf(letter) : alphabet.length);
  return inReadingOrder(panels)
    .map((panel): LetteredPanel => {
      if (isPlaced(panel) && panel.letter) return panel;
      const letter = spare.shift() ?? null;
      return { box: panel.box, isInset: panel.isInset, letter, mark: isPlaced(panel) ? panel.mark : markOf(letter) };
    })
    .sort((a, b) => rank(a) - rank(b));
}
