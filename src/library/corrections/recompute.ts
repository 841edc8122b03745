/** Brings up to date what a correction left stale, and keeps every other correction. */
import { figureType } from '../../stages/classes/figure-type.ts';
import { plainPanel } from '../../record/blanks.ts';
import { area, boundsOf, intersection, shareInside, type Box } from '../../core/geometry.ts';
import { liesIn } from '../../record/panel-text.ts';
import type { Figure, Panel, TextLine } from '../../record/schema.ts';
import type { Settings } from '../../stages/settings.ts';
import { isUsersOwn } from '../../stages/classes/relabel.ts';
import type { Engine, FigureAssets, Source } from '../../engine/types.ts';
import { isSame } from './matching.ts';
import type { StoredFigure } from '../storage/rows.ts';
import { withSubCaptions } from './sub-captions.ts';

/** A fresh finding gives way when this much of it lies under what the user has set. */
const COVERED_SHARE = 0.5;

export type RecomputeEngine = Pick<Engine, 'analyseFigure' | 'classifyPanels' | 'readRegion'>;

export interface Recomputed extends Pick<StoredFigure, 'figure' | 'features'> {
  /** Only when the figure was cropped afresh. */
  assets: FigureAssets | null;
}

export async function recompute(
  stored: StoredFigure,
  oldAssets: FigureAssets | undefined,
  { engine, source, settings }: { engine: RecomputeEngine; source: Source; settings: Settings },
): Promise<Recomputed> {
  let { figure, features } = stored;
  let assets = oldAssets;
  if (!assets || stored.stale.includes('artwork')) {
    const { number, page, box, rotation, caption, mentions } = figure;
    const fresh = await engine.analyseFigure(source, { number, page, box, rotation, caption, mentions }, settings);
    figure = { ...figure, panels: mergePanels(stored, fresh.figure), text: mergeLines(stored, fresh.figure) };
    assets = fresh.assets;
  }
  if (stored.stale.includes('readings')) {
    const text: TextLine[] = [];
    for (const line of figure.text) text.push(await reread(line, assets, engine, settings));
    figure = { ...figure, text };
  }
  if (assets !== oldAssets || stored.stale.includes('classes')) {
    const classified = await engine.classifyPanels(figure, assets, settings);
    const panels = withSubCaptions(figure).map((panel, index) =>
      isUsersOwn(panel) ? panel : { ...panel, modality: classified.figure.panels[index].modality },
    );
    // A class that the user has set outranks whichever classifier gives the type.
    figure = { ...figure, panels, type: panels.some(isUsersOwn) ? figureType(panels) : classified.figure.type };
    features = classified.features;
  }
  return { figure, features, assets: assets === oldAssets ? null : assets };
}

async function reread(
  line: TextLine,
  assets: FigureAssets,
  engine: RecomputeEngine,
  settings: Settings,
): Promise<TextLine> {
  const { quad, edited } = line;
  if (!edited?.includes('quad') || edited.includes('text')) return line;
  const read = await engine.readRegion(quad, assets, settings);
  return { ...(read ?? { text: '', confidence: 0, source: 'ocr', words: [] }), quad, edited };
}

function mergePanels({ figure, erased }: StoredFigure, fresh: Figure): Panel[] {
  const kept = figure.panels
    .filter(({ edited }) => edited)
    .map((panel) => {
      const twin = panel.edited?.includes('box') ? undefined : fresh.panels.find(({ box }) => isSame(box, panel.box));
      return { ...panel, box: twin?.box ?? intersection(panel.box, figure.box) };
    })
    .filter(({ box }) => area(box) > 0);
  const panels = merge(fresh.panels, kept, erased.panels, ({ box }) => box);
  return panels.length ? panels : [plainPanel(figure.box)];
}

function mergeLines({ figure, erased }: StoredFigure, fresh: Figure): TextLine[] {
  const boxOf = ({ quad }: TextLine) => boundsOf(quad);
  const kept = figure.text.filter((line) => line.edited && liesIn(line, figure));
  return merge(fresh.text, kept, erased.text, boxOf);
}

/** The user's parts take the places of the fresh ones that they cover; the rest of them come last. */
function merge<T>(fresh: T[], kept: T[], erased: Box[], boxOf: (part: T) => Box): T[] {
  const placed = fresh.flatMap((part) => {
    const box = boxOf(part);
    const covering = kept.filter((mine) => shareInside(box, boxOf(mine)) >= COVERED_SHARE || isSame(box, boxOf(mine)));
    if (covering.length) return covering;
    return erased.some((gone) => isSame(gone, box)) ? [] : [part];
  });
  return [...new Set([...placed, ...kept])];
}
