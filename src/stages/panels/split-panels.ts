import type { Crop } from '../../sources/crop.ts';
import { centre, invert, mapBox, type Box, type Matrix } from '../../core/geometry.ts';
import type { Networks } from '../../core/network.ts';
import type { Panel, TextLine } from '../../record/schema.ts';
import { findMarkers, namedLetters } from './captions/caption-markers.ts';
import { InkMap, isBlackPlate, LONGEST_SIDE, type Ground } from './ink/ink-map.ts';
import { STRAY_WORTH, type LetteredPanel, type ScoredPanel } from './lettered/layout-score.ts';
import { letteredLayout } from './lettered/lettered-layout.ts';
import { findLetterings, type Lettering } from './lettered/letters.ts';
import { numberPanels } from './unlettered/numerals.ts';
import { areFootnotes, isOnePiece } from './unlettered/one-piece.ts';
import { sceneOf, type Scene } from './ink/scene.ts';
import { settle } from './lettered/settle.ts';
import { shrink } from './ink/shrink.ts';
import { panelCaptions } from './captions/split-caption.ts';
import { unletteredLayout } from './unlettered/unlettered-layout.ts';

/** A cut that scores less follows nothing that the eye can see. */
const UNSEEN_BORDER = -0.8;

/** The figure's panels, in the crop's pixels and without classes: lettered ones by letter, others as they are read. */
export async function splitPanels(
  { pixels, pictures }: Crop,
  { text, caption }: { text: TextLine[]; caption: string | null },
  networks: Networks,
): Promise<Panel[]> {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(pixels.width, pixels.height));
  const small = shrink(pixels, Math.round(pixels.width * scale) || 1, Math.round(pixels.height * scale) || 1);
  const toMap: Matrix = [small.width / pixels.width, 0, 0, small.height / pixels.height, 0, 0];
  const sceneOn = (ground: Ground) => sceneOf(new InkMap(small, ground), toMap, pictures ?? [], text);
  const scene = sceneOn('paper');
  const named = namedLetters(findMarkers(caption ?? ''));
  const letterings = findLetterings(text, named).map(({ alphabet, candidates }) => ({
    alphabet,
    candidates: candidates.map((it) => ({ ...it, box: mapBox(toMap, it.box), line: mapBox(toMap, it.line) })),
  }));
  const toCrop = (box: Box) => mapBox(invert(toMap), box);
  const asPanels = (boxes: Box[], labels: (string | null)[]): Panel[] => {
    const captions = panelCaptions(caption, labels);
    return boxes.map((box, i) => ({ label: labels[i], box, caption: captions[i], modality: null }));
  };
  const whole = () => asPanels([[0, 0, pixels.width, pixels.height]], [null]);

  const namedCount = caption === null ? null : named.length;
  let lettered = bestLettered(scene, letterings, namedCount);
  if (letterings.length > 0 && (lettered?.worstCut ?? -Infinity) < UNSEEN_BORDER && isBlackPlate(small)) {
    const onBlack = bestLettered(sceneOn('black'), letterings, namedCount);
    if (onBlack && onBlack.score > (lettered?.score ?? 0)) lettered = onBlack;
  }
  if (lettered) {
    if (await areFootnotes(lettered, scene, small, networks)) return whole();
    const panels = fillInLetters(settle(lettered.scene, lettered.panels.map(withoutStray)), lettered.alphabet);
    return asPanels(
      panels.map(({ box }) => toCrop(box)),
      panels.map(({ letter }) => letter),
    );
  }

  const parts = unletteredLayout(scene);
  if (await isOnePiece(parts, caption ?? '', small, networks)) return whole();
  const boxes = inReadingOrder(parts.boxes.map((box) => ({ box, letter: null }))).map(({ box }) => toCrop(box));
  return asPanels(boxes, numberPanels(boxes, text));
}

function bestLettered(scene: Scene, letterings: Lettering[], named: number | null) {
  return letterings
    .map((lettering) => ({ scene, alphabet: lettering.alphabet, ...letteredLayout(scene, lettering, named) }))
    .filter(({ panels }) => panels.length > 1)
    .sort((a, b) => b.score - a.score)
    .at(0);
}

/** A stray letter says less than the sequence does. */
const withoutStray = (panel: ScoredPanel): LetteredPanel =>
  panel.worth > STRAY_WORTH ? panel : { box: panel.box, letter: null, isInset: panel.isInset };

/** Gives the letters that were not read, in order, to the panels that have none. */
function fillInLetters(panels: LetteredPanel[], alphabet: string[]): LetteredPanel[] {
  const spare = alphabet.filter((letter) => panels.every((panel) => panel.letter !== letter));
  const rank = ({ letter }: LetteredPanel) => (letter ? alphabet.indexOf(letter) : alphabet.length);
  return inReadingOrder(panels)
    .map(({ box, letter }) => ({ box, letter: letter ?? spare.shift() ?? null }))
    .sort((a, b) => rank(a) - rank(b));
}

function inReadingOrder(panels: LetteredPanel[]): LetteredPanel[] {
  const fromTop = [...panels].sort((a, b) => a.box[1] - b.box[1]);
  const rows: LetteredPanel[][] = [];
  for (const panel of fromTop) {
    const row = rows.at(-1);
    if (row?.every(({ box }) => panel.box[1] < centre(box)[1])) row.push(panel);
    else rows.push([panel]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}
