/** Tells the figures whose gaps are part of the drawing from those made of panels, when no letter says. */
import { classifyPicture } from '../../classes/classify-picture.ts';
import { sum } from '../../../core/collections.ts';
import { area, height, width, type Box } from '../../../core/geometry.ts';
import type { Networks } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { CLASS_CODES, type ClassCode } from '../../../record/taxonomy.ts';
import { STRAY_WORTH, type Layout } from '../lettered/layout-score.ts';
import type { Scene } from '../ink/scene.ts';
import type { Parts } from './unlettered-layout.ts';

const DIAGRAMS: ClassCode[] = ['GFLO', 'GSYS', 'GTAB', 'GSCR', 'GPLI', 'GMAT'];
const FOOTNOTED: ClassCode[] = ['GFLO', 'GTAB'];
/** The share of a flowchart or table, at least, that is text. */
const WORDY = 0.15;
/** Height over width. Flatter gels are the strips of one blot. */
const FLATTEST_GEL = 0.7;
const MOST_PARTS_ASKED = 3;

/** On the scale of `Parts.merit`. Between `least` and `sure`, the classifier decides. */
const MERIT = { least: 2.25, sure: 3.55 };
const CAPTION_CUES: [cue: RegExp, merit: number][] = [
  [/\b(?:left|top|upper)\b.*\b(?:right|bottom|lower)\b/is, 0.6],
  [/^[^.]{0,60}\b(?:structures|images|(?:photo|micro|radio)*graphs|photos|plots|maps)\b/i, 0.6],
  [
    /^[^.]{0,60}\b(?:schem(?:e|atic)|synthe(?:sis of|tic route)|work ?flow|flow ?(?:chart|diagram)|protocol|mechanism)\b/i,
    -1.6,
  ],
];

/** `figure` has the pixels of the ink map. */
export async function isOnePiece(
  { boxes, merit }: Parts,
  caption: string,
  figure: Pixels,
  networks: Networks,
): Promise<boolean> {
  const told = merit + sum(CAPTION_CUES, ([cue, worth]) => (cue.test(caption) ? worth : 0));
  if (boxes.length < 2 || told < MERIT.least) return true;
  const areFlat = boxes.some((box) => height(box) < FLATTEST_GEL * width(box));
  const codes = [...(told < MERIT.sure ? DIAGRAMS : []), ...(areFlat ? ['GGEL' as const] : [])];
  // The classifier may call any collage a diagram, so a part must look like one too.
  if (codes.length === 0 || !(await isAnyOf(codes, figure, [0, 0, figure.width, figure.height], networks)))
    return false;
  for (const box of boxes.slice(0, MOST_PARTS_ASKED)) if (await isAnyOf(codes, figure, box, networks)) return true;
  return false;
}

/** Whether the caption's letters, which the figure does not plainly show, are footnotes to a flowchart or table. */
export async function areFootnotes(
  { panels, worstCut }: Layout,
  { map, words }: Scene,
  figure: Pixels,
  networks: Networks,
): Promise<boolean> {
  if (panels.some(({ worth }) => worth > STRAY_WORTH)) return false;
  const isWordy = sum(words, area) > WORDY * area(map.bounds);
  return (isWordy && worstCut < 0) || isAnyOf(FOOTNOTED, figure, map.bounds, networks);
}

async function isAnyOf(codes: ClassCode[], figure: Pixels, box: Box, networks: Networks): Promise<boolean> {
  const { probabilities } = await classifyPicture(figure, box, networks);
  return sum(codes, (code) => probabilities[CLASS_CODES.indexOf(code)]) > 0.5;
}
