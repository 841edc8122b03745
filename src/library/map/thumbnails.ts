/** The map's pictures of panels, made as they come into view, in a few sizes. */
import type { FigureRef, PanelRef } from '../storage/rows.ts';
import { drawPanels } from '../panel-pictures.ts';
import type { FigureAssets } from '../../engine/types.ts';

/** In pixels, smallest first. */
const SIDES = [32, 96, 288];
/** Of each size, beyond those in view. That is about 30 MB. */
const SPARE_PIXELS = 8_000_000;
const FIGURES_IN_FLIGHT = 4;

export type AssetsOf = (figure: FigureRef) => Promise<FigureAssets | undefined>;

export class Thumbnails {
  /** For each size. Null marks a picture that is on its way or cannot be had. */
  private readonly made = SIDES.map(() => new Map<PanelRef, ImageBitmap | null>());
  private wanted: { size: number; figures: PanelRef[][] } = { size: 0, figures: [] };
  private loading = 0;
  private readonly assetsOf: AssetsOf;
  private readonly onMade: () => void;

  constructor(assetsOf: AssetsOf, onMade: () => void) {
    this.assetsOf = assetsOf;
    this.onMade = onMade;
  }

  /** The best picture at hand for each panel. Those that are missing at `side` take the place of earlier wishes. */
  show(panels: PanelRef[], side: number): (ImageBitmap | undefined)[] {
    const size = SIDES.filter((candidate) => candidate < side * 0.8).slice(0, SIDES.length - 1).length;
    const made = this.made[size];
    const missing = panels.filter((panel) => !made.has(panel));
    this.wanted = {
      size,
      figures: [...Map.groupBy(missing, ({ documentId, id }) => `${documentId}/${id}`).values()].reverse(),
    };
    if (made.size > panels.length + SPARE_PIXELS / SIDES[size] ** 2) dropAllBut(made, new Set(panels));
    while (this.loading < FIGURES_IN_FLIGHT && this.wanted.figures.length) void this.load();
    const inOrder = [made, ...this.made.toReversed()];
    return panels.map((panel) => inOrder.find((pictures) => pictures.get(panel))?.get(panel) ?? undefined);
  }

  private async load(): Promise<void> {
    this.loading++;
    for (let panels; (panels = this.wanted.figures.pop());) {
      // A panel without a picture still shows as its colour.
      await this.make(panels, this.wanted.size).then(this.onMade, () => undefined);
    }
    this.loading--;
  }

  private async make(panels: PanelRef[], size: number): Promise<void> {
    for (const panel of panels) this.made[size].set(panel, null);
    const assets = await this.assetsOf(panels[0]);
    if (!assets) return;
    const boxes = panels.map(({ box }) => box);
    const canvases = await drawPanels(assets, boxes, SIDES[size]);
    panels.forEach((panel, i) => this.made[size].set(panel, canvases[i].transferToImageBitmap()));
  }
}

function dropAllBut(made: Map<PanelRef, ImageBitmap | null>, kept: Set<PanelRef>): void {
  for (const [panel, picture] of made) {
    if (kept.has(panel)) continue;
    picture?.close();
    made.delete(panel);
  }
}
