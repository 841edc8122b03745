/** Follows what is drawn on a canvas. What SVG cannot say, such as a shading or a soft mask, is kept as pixels. */
import { area, grow, IDENTITY, intersection, type Box, type Matrix } from '../../../core/geometry.ts';
import { matrixOf, rectangle, rounded, type TracedPath } from './traced-path.ts';
import type { Clip, Shape } from './write-svg.ts';

type Context = OffscreenCanvasRenderingContext2D;
type Rectangle = [x: number, y: number, width: number, height: number];

const tracings = new WeakMap<object, Tracing>();
/** These also change what they are not drawn on. */
const ERASING = /^(destination-|source-(in|out))/;

export const tracingOf = (canvas: object): Tracing | undefined => tracings.get(canvas);

export class Tracing {
  readonly #context: Context;
  #shapes: Shape[] = [];
  #clips: Clip[] = [];
  readonly #saved: Clip[][] = [];
  /** Where pixels are still to be taken. Most canvases only scale a picture, and never need them taken. */
  #pending: { box: Box; clips: Clip[] }[] = [];

  constructor(context: Context) {
    this.#context = context;
    tracings.set(context.canvas, this);
    const watchers = {
      save: () => this.#saved.push(this.#clips),
      restore: () => (this.#clips = this.#saved.pop() ?? this.#clips),
      clip: (path: TracedPath, rule?: string) => (this.#clips = [...this.#clips, this.#clipOf(path, rule)]),
      fill: (path: TracedPath, rule?: string) => this.#fill(path, rule),
      fillRect: (...place: Rectangle) => this.#fill(rectangle(...place)),
      stroke: (path: TracedPath) => this.#stroke(path),
      fillText: (text: string, x: number, y: number) => this.#text(text, x, y),
      strokeText: (text: string, x: number, y: number) => this.#text(text, x, y),
      drawImage: (source: OffscreenCanvas, ...place: number[]) => this.#drawImage(source, place),
      clearRect: () => this.flatten(),
      putImageData: () => this.flatten(),
    };
    for (const [name, watch] of Object.entries(watchers) as [keyof typeof watchers, (...args: unknown[]) => void][]) {
      const draw = (context[name] as (...args: unknown[]) => void).bind(context);
      context[name] = (...args: unknown[]) => {
        watch(...args);
        draw(...args);
      };
    }
  }

  /** All that is drawn so far. */
  shapes(): Shape[] {
    for (const { box, clips } of this.#pending.splice(0)) {
      const [x, y] = [Math.floor(box[0]), Math.floor(box[1])];
      const pixels = this.#context.getImageData(x, y, Math.ceil(box[2]) - x, Math.ceil(box[3]) - y);
      this.#shapes.push({ clips, pixels, x, y });
    }
    return this.#shapes;
  }

  /** Gives up the shapes for the canvas's pixels. */
  flatten(): void {
    this.#shapes = [];
    this.#pending = [{ box: this.#frame(), clips: [] }];
  }

  #frame = (): Box => [0, 0, this.#context.canvas.width, this.#context.canvas.height];
  #matrix = (): Matrix => matrixOf(this.#context.getTransform());

  #clipOf(path: TracedPath, rule = 'nonzero'): Clip {
    return { box: path.bounds(this.#matrix()), data: path.data(this.#matrix()), rule };
  }

  /** `describe` is false where there are only pixels. Nothing that lies out of sight is kept. */
  #add(bounds: Box, describe: false | (() => Shape), clips = this.#clips): void {
    const box = clips.reduce((shown, clip) => intersection(shown, clip.box), intersection(bounds, this.#frame()));
    const { globalCompositeOperation: blend, filter = 'none' } = this.#context;
    if (ERASING.test(blend)) this.flatten();
    else if (!(area(box) > 0)) return;
    else if (describe && blend === 'source-over' && filter === 'none') this.shapes().push(describe());
    else this.#pending.push({ box, clips });
  }

  #fill(path: TracedPath, rule?: string): void {
    const { fillStyle: fill, globalAlpha: opacity } = this.#context;
    const own = this.#clipOf(path, rule);
    const describe =
      typeof fill === 'string' &&
      (() => ({ clips: this.#clips, path: { d: own.data, fill, 'fill-rule': rule, opacity } }));
    this.#add(own.box, describe, [...this.#clips, own]);
  }

  #stroke(path: TracedPath): void {
    const [context, matrix] = [this.#context, this.#matrix()];
    const { strokeStyle: stroke, lineWidth } = context;
    const describe = (colour: string): Shape => ({
      clips: this.#clips,
      path: {
        ...{ d: path.data(IDENTITY), transform: transformOf(matrix), fill: 'none', stroke: colour },
        opacity: context.globalAlpha,
        'stroke-width': rounded(lineWidth),
        'stroke-linecap': context.lineCap,
        'stroke-linejoin': context.lineJoin,
        'stroke-miterlimit': Math.max(1, context.miterLimit),
        'stroke-dasharray': context.getLineDash().map(rounded).join(' ') || undefined,
        'stroke-dashoffset': rounded(context.lineDashOffset) || undefined,
      },
    });
    const bounds = grow(path.bounds(matrix), lineWidth * Math.hypot(...matrix.slice(0, 4)));
    this.#add(bounds, typeof stroke === 'string' && (() => describe(stroke)));
  }

  /** Only a font that the PDF does not hold is drawn as text. */
  #text(text: string, x: number, y: number): void {
    const size = this.#context.measureText(text);
    const [left, up] = [size.actualBoundingBoxLeft, size.actualBoundingBoxAscent];
    const ink = rectangle(x - left, y - up, left + size.actualBoundingBoxRight, up + size.actualBoundingBoxDescent);
    this.#add(grow(ink.bounds(this.#matrix()), 1), false);
  }

  #drawImage(source: OffscreenCanvas, place: number[]): void {
    const [x, y, width = source.width, height = source.height] = place.slice(-4);
    const matrix = this.#matrix();
    const inner = tracingOf(source);
    // A transparency group is drawn on a canvas of its own, and then copied whole.
    const isGroup = inner !== undefined && inner !== this && place.length === 2 && inner.#shapes.length > 0;
    const transform = `${transformOf(matrix)} translate(${x} ${y})`;
    const describe =
      isGroup &&
      (() => ({
        clips: this.#clips,
        members: [...inner.shapes()],
        group: { transform, opacity: this.#context.globalAlpha },
      }));
    this.#add(rectangle(x, y, width, height).bounds(matrix), describe);
  }
}

const transformOf = (matrix: Matrix): string => `matrix(${matrix.map(rounded).join(' ')})`;
