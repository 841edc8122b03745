/** The tiles of each panel, with their labels and scale bars. All in the crop's pixels, but for `metresPerUnit`. */
import { least, sum } from '../../core/collections.ts';
import {
  area,
  boundsOf,
  gapBetween,
  height,
  iou,
  mapBox,
  overlapY,
  shareInside,
  width,
  type Box,
} from '../../core/geometry.ts';
import type { Modality, Panel, TextLine } from '../../record/schema.ts';
import type { ClassCode } from '../../record/taxonomy.ts';
import type { ScaleBar, Tile } from '../../record/tile.ts';
import { scaleBarOf } from '../../record/tiles-of.ts';
import type { Crop } from '../../sources/crop.ts';
import { chooseBoxes, rateCandidates, type Rated } from './finding/find-boxes.ts';
import { bareStripsIn, specimenIn } from './finding/lone-pictures.ts';
import { labelTiles } from './labels.ts';
import { findScaleBar, type Surroundings } from './scale/scale-bar.ts';

type Frame = Pick<Panel, 'label' | 'box' | 'caption' | 'modality'>;

export interface Context {
  caption: string | null;
  text: TextLine[];
  panels: Frame[];
}

/** What a panel's class adds to the logarithm of a tile's odds. A chart's panel may still hold a clear photograph. */
const IN_PHOTOGRAPHS = 2;
const IN_DRAWINGS = -3;
/** A panel that is a chart beside photographs is mostly classed as a chart, so a little belief counts for much. */
const AT_EVEN_BELIEF = 2;
const LAST_RESORT = 5;
/** With this much of the classifier's belief, a panel is a picture even if no side of it shows. */
const SURELY_PHOTOGRAPHS = 0.7;
/** A panel with less gets only a glance, unless that finds a tile. */
const SURELY_NONE = 0.01;

const isPhotograph = (code: ClassCode): boolean => /^D[MRV]|^GGEL|^GNCP/.test(code);
const beliefInPhotographs = (modality: Modality): number =>
  sum([modality, ...modality.alternatives], ({ code, confidence }) => (isPhotograph(code) ? confidence : 0));

function favourOf(modality: Modality | null | undefined): number {
  if (!modality) return 0;
  const belief = Math.min(1, beliefInPhotographs(modality));
  return Math.min(IN_PHOTOGRAPHS, Math.max(IN_DRAWINGS, AT_EVEN_BELIEF + Math.log(belief / (1 - belief))));
}

/** One list for each panel, in reading order. */
export function findTiles(crop: Crop, { caption, text, panels }: Context): Tile[][] {
  const ownerOf = (box: Box) =>
    least(panels, (panel) => gapBetween(box, panel.box) - shareInside(box, panel.box) + 1e-10 * area(panel.box));
  const likely = panels.filter(({ modality }) => !modality || beliefInPhotographs(modality) >= SURELY_NONE);
  const look = (closely?: Box[]) => {
    // What lies in no panel belonged to one that the user has deleted.
    const rated = rateCandidates(crop, closely).filter(({ box }) => panels.some((it) => shareInside(box, it.box) > 0));
    return { rated, found: chooseBoxes(rated, (box) => favourOf(ownerOf(box)?.modality)) };
  };
  const first = look(likely.map(({ box }) => box));
  const { rated, found } = first.found.every((box) => likely.includes(ownerOf(box)!)) ? first : look();
  const boxes = panels.map((panel) => {
    const own = found.filter((box) => ownerOf(box) === panel);
    const isBare = found.every((box) => shareInside(panel.box, box) < 0.3 && ownerOf(box) !== panel);
    return inReadingOrder(isBare ? doubtfulTiles(crop, panel, text, rated) : own);
  });

  const tiles = boxes.flat();
  const wording = text.filter((line) => panels.every(({ label }) => line.text.replace(/[().]/g, '') !== label));
  // In a grid with a letter on each picture, the panels share their labels.
  const groups = Map.groupBy(panels.keys(), (i) => (boxes[i].length === 1 ? 'lone' : i));
  const labels = new Map(
    groups.values().flatMap((group) => {
      const members = group.flatMap((i) => boxes[i]);
      // A panel's box may have cut a label off from the strip that it touches.
      const isOurs = ({ quad }: TextLine, box = boundsOf(quad)) =>
        group.some((i) => panels[i] === ownerOf(box)) ||
        members.some(
          (tile) =>
            overlapY(tile, box) > 0.5 * height(box) && width(box) > height(box) && gapBetween(tile, box) < height(box),
        );
      return members.length > 0
        ? labelTiles(
            members,
            wording.filter((line) => isOurs(line)),
          ).map((it, i) => [members[i], it] as const)
        : [];
    }),
  );
  return panels.map((panel, i) =>
    boxes[i].map((box) => ({
      box,
      ...labels.get(box)!,
      scaleBar: scaleBarIn(box, crop, { pixels: crop.pixels, text, tiles, caption, panel }),
    })),
  );
}

/** For a panel that surely shows photographs, where none was found. */
function doubtfulTiles({ pixels, pictures }: Crop, { box, modality }: Frame, text: TextLine[], rated: Rated[]): Box[] {
  if (!modality || beliefInPhotographs(modality) < SURELY_PHOTOGRAPHS || pictures?.length === 0) return [];
  const placed = pictures?.filter((picture) => shareInside(picture, box) > 0.8 && iou(picture, box) < 0.9) ?? [];
  if (placed.length > 1 && placed.every((a) => placed.every((b) => a === b || gapBetween(a, b) > 1))) return placed;
  if (modality.code !== 'GGEL') return specimenIn(pixels, box, text);
  const isStrip = (it: Rated) => shareInside(it.box, box) > 0.9 && width(it.box) > 0.3 * width(box);
  const framed = chooseBoxes(rated.filter(isStrip), () => LAST_RESORT);
  return framed.length > 0 ? framed : bareStripsIn(pixels, box, text);
}

function scaleBarIn(tile: Box, { toRecord }: Crop, around: Surroundings): ScaleBar | null {
  const bar = findScaleBar(tile, around);
  return bar && { ...scaleBarOf(mapBox(toRecord, bar.box), bar.length), box: bar.box };
}

function inReadingOrder(boxes: Box[]): Box[] {
  const rows: Box[][] = [];
  for (const box of boxes.toSorted((a, b) => a[1] - b[1])) {
    const first = rows.at(-1)?.[0];
    if (first && box[1] - first[1] < Math.min(height(first), height(box)) / 2) rows[rows.length - 1].push(box);
    else rows.push([box]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a[0] - b[0]));
}
