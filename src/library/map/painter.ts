/** Draws the map on a canvas that the page has handed over, so that no number of panels holds up the page. */
import type { Point } from '../../core/geometry.ts';
import type { PanelRef } from '../storage/rows.ts';
import { Thumbnails, type AssetsOf } from './thumbnails.ts';

/** In device pixels. A smaller cell shows only its colour. */
const LEAST_PICTURE = 7;
/** Shares of a cell's side. */
const GAP = 0.04;
const FRAME = 0.07;
const UNSELECTED_OPACITY = 0.5;
/** The dot in a selected cell's corner. Its radius is a share of the side, up to a number of pixels. */
const DOT = { share: 0.16, most: 11, colour: '#12606b' };
/** Pictures arrive faster than it is worth repainting. */
const ARRIVALS_MS = 150;

export interface PlacedPanel extends PanelRef {
  cell: Point;
}

/** For each panel. One without a colour is not drawn. */
export interface Looks {
  colours: (string | undefined)[];
  selected: number[];
}

/** In device pixels: the canvas's size, a cell's side, and where the grid starts. */
export interface Viewport {
  width: number;
  height: number;
  side: number;
  x: number;
  y: number;
}

export class Painter {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly thumbnails: Thumbnails;
  private looks?: Looks;
  private viewport?: Viewport;
  private isDue = false;
  private arrivals?: ReturnType<typeof setTimeout>;
  private readonly panels: PlacedPanel[];

  constructor(canvas: OffscreenCanvas, panels: PlacedPanel[], assetsOf: AssetsOf) {
    this.panels = panels;
    this.context = canvas.getContext('2d')!;
    this.thumbnails = new Thumbnails(assetsOf, () => (this.arrivals ??= setTimeout(() => this.repaint(), ARRIVALS_MS)));
  }

  setLooks(looks: Looks): void {
    this.looks = looks;
    this.repaint();
  }

  setViewport(viewport: Viewport): void {
    this.viewport = viewport;
    this.repaint();
  }

  private repaint(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      clearTimeout(this.arrivals);
      [this.isDue, this.arrivals] = [false, undefined];
      if (this.looks && this.viewport) this.paint(this.looks, this.viewport);
    });
  }

  private paint({ colours, selected }: Looks, { width, height, side, x, y }: Viewport): void {
    const { context } = this;
    Object.assign(context.canvas, { width, height });
    const chosen = new Set(selected);
    const shown = this.panels.flatMap((panel, index) => {
      const [left, top, colour] = [x + panel.cell[0] * side, y + panel.cell[1] * side, colours[index]];
      const isInView = left > -side && top > -side && left < width && top < height;
      return colour && isInView ? { panel, left, top, colour, isChosen: chosen.has(index) } : [];
    });
    const pictures = this.thumbnails.show(side < LEAST_PICTURE ? [] : shown.map(({ panel }) => panel), side);
    const gap = side * GAP;
    const rim = gap + Math.min(Math.max(side * FRAME, 1.25), 6);
    const room = side - 2 * rim;
    shown.forEach(({ left, top, colour }, index) => {
      context.fillStyle = colour;
      context.fillRect(left + gap, top + gap, side - 2 * gap, side - 2 * gap);
      const picture = pictures[index];
      if (!picture) return;
      context.fillStyle = 'white';
      context.fillRect(left + rim, top + rim, room, room);
      const scale = room / Math.max(picture.width, picture.height);
      const [across, down] = [picture.width * scale, picture.height * scale];
      context.drawImage(picture, left + (side - across) / 2, top + (side - down) / 2, across, down);
    });
    if (!chosen.size) return;
    Object.assign(context, { fillStyle: DOT.colour, strokeStyle: 'white', lineWidth: Math.min(2, side / 20) });
    const radius = Math.min(side * DOT.share, DOT.most);
    for (const { left, top } of shown.filter(({ isChosen }) => isChosen)) {
      context.beginPath();
      context.arc(left + side - gap - radius, top + gap + radius, radius, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
    // Fading each finished cell keeps its frame's colour from showing through its picture.
    context.globalCompositeOperation = 'destination-out';
    context.fillStyle = `rgb(0 0 0 / ${1 - UNSELECTED_OPACITY})`;
    for (const { left, top, isChosen } of shown) if (!isChosen) context.fillRect(left, top, side, side);
  }
}
