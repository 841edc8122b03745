import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { compose, IDENTITY, intersection, mapBox, type Box, type Matrix } from '../../../core/geometry.ts';
import type { Mark, PageContent } from './content.ts';
import type { DeferredPicture } from '../parser/deferred-pictures.ts';
import { enterForm, initialState, isOpaque, leavesInk, moveText, setTextMatrix, withColour } from './graphics-state.ts';
import { Painting } from './painting.ts';
import { boundsOfPath, fillMarks, isRectangle, strokeMarks, subpathsOf } from './path-shapes.ts';
import { Paths } from './paths.ts';
import { Reaches } from './reaches.ts';
import type { FontReaders } from '../text/glyphs/font-readers.ts';
import { RunBuilder } from '../text/run-builder.ts';
import { describeFont, showText, type Font, type Glyph, type PdfFont } from '../text/show-text.ts';

export interface OperatorList {
  fnArray: number[];
  argsArray: (unknown[] | null)[];
}

/** The document's optional content. */
export interface Layers {
  isVisible(group: unknown): boolean;
}

interface PageSource {
  width: number;
  height: number;
  /** From PDF's user space to the page as displayed. */
  transform: Matrix;
  layers: Layers;
  /** A font or a picture that an operator names. */
  object(id: string): unknown;
  readerFor: FontReaders;
}

interface Picture {
  width: number;
  height: number;
  /** The name of a picture that is not inline. */
  data?: unknown;
}

const UNIT_SQUARE: Box = [0, 0, 1, 1];
const FILL_AND_STROKE = [OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
const FILLS = new Set([OPS.fill, OPS.eoFill, ...FILL_AND_STROKE]);
const STROKES = new Set([OPS.stroke, OPS.closeStroke, ...FILL_AND_STROKE]);
const TEXT_MODES = { stroke: 1, invisible: 3 };

/** Follows a page's operators as the renderer would, noting where they leave text and ink. */
export function readContent(
  { fnArray, argsArray }: OperatorList,
  page: PageSource,
): { content: PageContent; reaches: Reaches; paths: Paths } {
  const paths = new Paths();
  const reaches = new Reaches();
  const painting = new Painting();
  const fonts = new Map<string, Font>();
  const saved: ReturnType<typeof initialState>[] = [];
  /** For each open stretch of marked content, whether it is shown. */
  const shown: boolean[] = [];
  let state = initialState(page.transform, [0, 0, page.width, page.height]);
  let [clipsNext, textIsWhite, index] = [false, false, 0];
  const runs = new RunBuilder((run) => painting.addRun(run, textIsWhite));

  const isPainted = (): boolean => !state.unpainted && shown.at(-1) !== false;
  const save = (): number => saved.push({ ...state });
  const restore = (): unknown => (state = saved.pop() ?? state);

  function addMark(mark: Mark): void {
    if (isPainted()) painting.addMark(mark, state.clip);
  }

  function addCover(box: Box): void {
    if (!isPainted() || !isOpaque(state)) return;
    runs.flush();
    painting.addCover(intersection(box, state.clip));
  }

  function addPicture(
    { width, height, data }: Picture,
    place: ArrayLike<number> = IDENTITY,
    inks = state.fill.alpha > 0,
  ): void {
    const matrix = compose(state.ctm, Array.from(place) as Matrix);
    const [a, b, c, d] = matrix;
    const [across, down] = [width / Math.hypot(a, b), height / Math.hypot(c, d)];
    const density: Mark['density'] = Math.abs(a) >= Math.abs(b) ? [across, down] : [down, across];
    const box = mapBox(matrix, UNIT_SQUARE);
    reaches.addPicture(index, box, Math.min(across, down), typeof data === 'string' ? data : undefined);
    if (inks) addMark({ kind: 'picture', box, density });
  }

  function addStencil(size: Picture, place?: ArrayLike<number>): void {
    addPicture(size, place, leavesInk(state.fill));
  }

  function addPath(operator: number, [path]: [Float32Array | null]): void {
    const subpaths = path ? subpathsOf(path, state.ctm) : [];
    if (path && isPainted()) paths.add(path, boundsOfPath(subpaths), state, FILLS.has(operator), STROKES.has(operator));
    if (FILLS.has(operator)) {
      if (state.fill.solid && isRectangle(subpaths)) addCover(subpaths[0].box);
      if (leavesInk(state.fill)) fillMarks(subpaths).forEach(addMark);
    }
    if (STROKES.has(operator) && leavesInk(state.stroke)) {
      const [a, b, c, d] = state.ctm;
      strokeMarks(subpaths, state.lineWidth * Math.sqrt(Math.abs(a * d - b * c))).forEach(addMark);
    }
    if (clipsNext && path) {
      state.clip = intersection(state.clip, boundsOfPath(subpaths));
      state.clipIsExact &&= isRectangle(subpaths);
    }
    clipsNext = false;
  }

  function addText(glyphs: (Glyph | number)[]): void {
    const mode = state.mode & 3;
    const paint = mode === TEXT_MODES.stroke || (mode && state.fill.white) ? state.stroke : state.fill;
    if (paint.white !== textIsWhite) runs.flush();
    textIsWhite = paint.white;
    const visible = mode !== TEXT_MODES.invisible && paint.alpha > 0;
    const carriesOn = state.x !== state.lineX || state.y !== state.lineY;
    const box = showText(
      glyphs,
      state,
      { ctm: state.ctm, clip: isPainted() ? state.clip : [0, 0, -1, -1], visible },
      runs,
      page.readerFor,
    );
    reaches.addText(index, box, carriesOn);
  }

  function setFont(id: string, size: number): void {
    state.font = fonts.get(id) ?? describeFont(page.object(id) as PdfFont);
    state.fontSize = size;
    fonts.set(id, state.font);
  }

  function setParameters(parameters: [string, unknown][]): void {
    for (const [key, value] of parameters) {
      if (key === 'LW') state.lineWidth = value as number;
      else if (key === 'ca') state.fill = { ...state.fill, alpha: value as number };
      else if (key === 'CA') state.stroke = { ...state.stroke, alpha: value as number };
      else if (key === 'Font') setFont(...(value as [string, number]));
      else if ((key === 'BM' && value !== 'source-over') || (key === 'SMask' && value)) state.blended = true;
    }
  }

  const handlers: Record<number, (...args: never[]) => unknown> = {
    [OPS.save]: save,
    [OPS.restore]: restore,
    [OPS.transform]: (...matrix: Matrix) => (state.ctm = compose(state.ctm, matrix)),
    [OPS.setGState]: setParameters,
    [OPS.setLineWidth]: (width: number) => (state.lineWidth = width),
    [OPS.setFillRGBColor]: (colour: string) => (state.fill = withColour(state.fill, colour)),
    [OPS.setStrokeRGBColor]: (colour: string) => (state.stroke = withColour(state.stroke, colour)),
    [OPS.setFillColorN]: () => (state.fill = { ...state.fill, colour: 'pattern', white: false, solid: false }),
    [OPS.setStrokeColorN]: () => (state.stroke = { ...state.stroke, colour: 'pattern', white: false, solid: false }),
    [OPS.setFillTransparent]: () => (state.fill = { ...state.fill, white: true, solid: false }),
    [OPS.setStrokeTransparent]: () => (state.stroke = { ...state.stroke, white: true, solid: false }),
    [OPS.paintFormXObjectBegin]: (matrix: Float32Array | null, bbox: Float32Array | null) => {
      save();
      enterForm(state, matrix, bbox);
    },
    [OPS.paintFormXObjectEnd]: restore,
    [OPS.beginGroup]: (group: { smask: unknown; matrix: Float32Array | null; bbox: Float32Array | null }) => {
      save();
      // The group's bounds clip it, but its matrix is applied by the form inside.
      const { ctm } = state;
      enterForm(state, group.matrix, group.bbox);
      state.ctm = ctm;
      state.unpainted ||= !!group.smask || state.fill.alpha === 0;
      state.blended ||= state.fill.alpha < 1;
    },
    [OPS.endGroup]: restore,
    [OPS.beginMarkedContent]: () => shown.push(shown.at(-1) ?? true),
    [OPS.beginMarkedContentProps]: (tag: string, group: unknown) =>
      shown.push((shown.at(-1) ?? true) && (tag !== 'OC' || page.layers.isVisible(group))),
    [OPS.endMarkedContent]: () => shown.pop(),

    [OPS.clip]: () => (clipsNext = true),
    [OPS.eoClip]: () => (clipsNext = true),
    [OPS.constructPath]: addPath,
    [OPS.shadingFill]: () => addMark({ kind: state.clipIsExact ? 'block' : 'drawing', box: state.clip }),

    [OPS.beginText]: () => setTextMatrix(state, IDENTITY),
    [OPS.setTextMatrix]: (matrix: Float32Array) => setTextMatrix(state, matrix),
    [OPS.setFont]: setFont,
    [OPS.setCharSpacing]: (spacing: number) => (state.charSpacing = spacing),
    [OPS.setWordSpacing]: (spacing: number) => (state.wordSpacing = spacing),
    [OPS.setHScale]: (percent: number) => (state.stretch = percent / 100),
    [OPS.setLeading]: (leading: number) => (state.leading = leading),
    [OPS.setTextRise]: (rise: number) => (state.rise = rise),
    [OPS.setTextRenderingMode]: (mode: number) => (state.mode = mode),
    [OPS.moveText]: (x: number, y: number) => moveText(state, x, y),
    [OPS.setLeadingMoveText]: (x: number, y: number) => moveText(state, x, -(state.leading = -y)),
    [OPS.nextLine]: () => moveText(state, 0, -state.leading),
    [OPS.showText]: addText,

    [OPS.paintImageXObject]: (id: string, width: number, height: number) => {
      // pdf.js switches the soft mask off just before a picture that has a mask of its own.
      const isMasked = fnArray[index - 1] === OPS.setGState || fnArray[index - 1] === OPS.beginMarkedContentProps;
      const [, b, c] = state.ctm;
      if (!isMasked && !b && !c) addCover(mapBox(state.ctm, UNIT_SQUARE));
      addPicture({ width, height, data: id });
    },
    [OPS.paintImageXObjectRepeat]: (id: string, a: number, d: number, places: Float32Array) => {
      const picture = { ...(page.object(id) as DeferredPicture | null)?.size, data: id };
      for (let i = 0; i < places.length; i += 2)
        addPicture({ width: 1, height: 1, ...picture }, [a, 0, 0, d, places[i], places[i + 1]]);
    },
    [OPS.paintInlineImageXObject]: (size: Picture) => addPicture(size),
    [OPS.paintInlineImageXObjectGroup]: (_: unknown, parts: { transform: number[]; w: number; h: number }[]) => {
      for (const { transform, w, h } of parts) addPicture({ width: w, height: h }, transform);
    },
    [OPS.paintImageMaskXObject]: (size: Picture) => addStencil(size),
    [OPS.paintImageMaskXObjectGroup]: (parts: (Picture & { transform: number[] })[]) => {
      for (const part of parts) addStencil(part, part.transform);
    },
    [OPS.paintImageMaskXObjectRepeat]: (
      size: Picture,
      a: number,
      b: number,
      c: number,
      d: number,
      places: Float32Array,
    ) => {
      for (let i = 0; i < places.length; i += 2) addStencil(size, [a, b, c, d, places[i], places[i + 1]]);
    },
    [OPS.paintSolidColorImageMask]: () => addPath(OPS.fill, [Float32Array.of(0, 0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 4)]),
  };

  for (; index < fnArray.length; index++) handlers[fnArray[index]]?.(...((argsArray[index] ?? []) as never[]));
  runs.flush();
  return { content: { width: page.width, height: page.height, ...painting.result() }, reaches, paths };
}
