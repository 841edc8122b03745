import { classifyPicture } from '../classify/classify-picture';
import { modalityOf } from '../classify/modality';
import type { Crop } from '../core/crop';
import { centre, grow, height, mapBox, width, type Box, type Matrix } from '../core/geometry';
import type { Networks } from '../core/network';
import type { Panel, TextLine } from '../core/record';
import type { ClassCode } from '../core/taxonomy';
import { findMarkers, namedLetters } from './caption-markers';
import { AXES, InkMap } from './ink-map';
import { letteredLayout, type LetteredPanel } from './lettered-layout';
import { findLetterings } from './letters';
import { panelCaptions } from './split-caption';
import { unletteredLayout } from './unlettered-layout';

/** Their gaps are part of the drawing, so only letters divide them. */
const ONE_PIECE: ClassCode[] = ['GFLO', 'GSYS', 'GTAB', 'GSCR', 'GPLI', 'GMAT', 'GGEL'];
/** Letters that their captions name but that were not seen are footnotes. */
const FOOTNOTED: ClassCode[] = ['GFLO', 'GTAB'];
/** In the ink map's pixels. */
const THICKEST_FRAME = 5;

/** The figure's panels, in the crop's pixels and without classes: lettered ones by letter, others as they are read. */
export async function splitPanels(
  { pixels, pictures }: Crop,
  { text, caption }: { text: TextLine[]; caption: string | null },
  networks: Networks,
): Promise<Panel[]> {
  const whole: Box = [0, 0, pixels.width, pixels.height];
  const map = new InkMap(pixels);
  const toMap: Matrix = [map.scale, 0, 0, map.scale, 0, 0];
  const placed = (pictures ?? []).map((box) => mapBox(toMap, box));
  const figure = withoutFrame(map);
  const named = namedLetters(findMarkers(caption ?? ''));

  const [lettered] = findLetterings(text, named)
    .map(({ alphabet, candidates }) => {
      const onMap = candidates.map((found) => ({
        ...found,
        box: mapBox(toMap, found.box),
        line: mapBox(toMap, found.line),
      }));
      return { alphabet, ...letteredLayout(map, figure, placed, { alphabet, candidates: onMap }, named.length) };
    })
    .filter(({ panels }) => panels.length > 1)
    .sort((a, b) => b.score - a.score);
  const panels = lettered
    ? fillInLetters(lettered.panels, lettered.alphabet)
    : inReadingOrder(unletteredLayout(map, figure, placed).map((box) => ({ box, letter: null })));
  const toCrop: Matrix = [pixels.width / width(map.bounds), 0, 0, pixels.height / height(map.bounds), 0, 0];
  const boxes = panels.map(({ box }) => mapBox(toCrop, box));

  const isAnyOf = async (codes: ClassCode[], box: Box) =>
    codes.includes(modalityOf((await classifyPicture(pixels, box, networks)).probabilities).code);
  const isOnePiece = async () => {
    if (lettered) return lettered.panels.every(({ letter }) => !letter) && isAnyOf(FOOTNOTED, whole);
    // The classifier may call any collage a diagram, so a part must look like one too.
    if (!(await isAnyOf(ONE_PIECE, whole))) return false;
    for (const box of boxes) if (await isAnyOf(ONE_PIECE, box)) return true;
    return false;
  };
  if (panels.length < 2 || (await isOnePiece())) return [{ label: null, box: whole, caption: null, modality: null }];
  const labels = panels.map(({ letter }) => letter);
  const captions = panelCaptions(caption, labels);
  return boxes.map((box, i) => ({ label: labels[i], box, caption: captions[i], modality: null }));
}

/** A rule drawn round the artwork would close every gutter. */
function withoutFrame(map: InkMap): Box {
  const outer = map.trim(map.bounds);
  const inner = grow(outer, -THICKEST_FRAME);
  if (Math.min(width(inner), height(inner)) < 2 * THICKEST_FRAME) return outer;
  const isRuled = (axis: 0 | 1, edge: number, inward: number) => {
    const share = (depth: number) =>
      map.count('ink', axis, edge + inward * depth, inner) / (inner[3 - axis] - inner[1 - axis]);
    return Math.max(share(0), share(1), share(2)) > 0.95 && share(THICKEST_FRAME) < 0.3;
  };
  return AXES.every((axis) => isRuled(axis, outer[axis], 1) && isRuled(axis, outer[axis + 2] - 1, -1))
    ? map.trim(inner)
    : outer;
}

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
