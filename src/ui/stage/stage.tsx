import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  createContext,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { boundsOf, distance, grow, height, intersection, width, type Box, type Point } from '../../core/geometry.ts';
import { IconButton } from '../controls/button.tsx';
import { useSize } from '../controls/hooks.ts';
import { percent } from '../wording.ts';
import { ARROWS, rectOf } from './shapes.ts';
import { useView, type Size, type View } from './use-view.ts';
import type { WordSelection } from './word-selection.ts';

const ZOOM_STEP = 1.4;
/** In screen pixels. */
const PAN_STEP = 60;
export const LEAST_DRAG = 4;

/** Screen pixels for each unit of the content. */
export const StageScale = createContext(1);

interface Props {
  label: string;
  size: Size;
  /** A white border, in screen pixels. */
  mat?: number;
  /** Starts zoomed in on this. */
  spotlight?: Box;
  /** While this is given, dragging draws a box instead of panning. */
  onDraw?: (box: Box) => void;
  /** Dragging with Shift, or `always`, draws a free outline instead of panning. */
  lasso?: { always: boolean; onClose: (outline: Point[]) => void };
  /** A mouse that is dragged from a word selects words instead of panning. */
  words?: WordSelection;
  /** What to say while a tool is on, if not how to draw a box. */
  hint?: string;
  /** For a click that was no drag, with what was clicked and where. */
  onTap?: (target: Element, at: Point) => void;
  /** Sees a key first, and takes it by preventing its default. */
  onKey?: (event: KeyboardEvent) => void;
  /** Is brought into view whenever it changes. */
  follow?: Point;
  /** Lies behind the content, in place of the white paper. */
  backdrop?: (view: View, frame: Size) => ReactNode;
  children: ReactNode;
}

/** Shows SVG content, with zoom and pan by wheel, drag, pinch and keyboard. */
export function Stage({
  label,
  size,
  mat = 0,
  spotlight,
  onDraw,
  lasso,
  words,
  hint = onDraw && 'Drag to draw a box, or press Enter to place one',
  onTap,
  onKey,
  follow,
  backdrop,
  children,
}: Props) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const frame = useSize(element);
  const { view, zoomLevel, fit, pan, reveal, zoom } = useView(size, frame, spotlight);
  const pointers = useRef(new Map<number, Point>());
  const press = useRef<{ at: Point; target: Element; dragged: boolean; lassoing: boolean; selecting: boolean } | null>(
    null,
  );
  const [sketch, setSketch] = useState<Box | null>(null);
  const [outline, setOutline] = useState<Point[]>([]);

  const bounds: Box = [0, 0, size.width, size.height];
  const placeOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
    const { left = 0, top = 0 } = element?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  };
  const inContent = ([x, y]: Point): Point => [(x - view.x) / view.scale, (y - view.y) / view.scale];
  const boxBetween = (...corners: Point[]): Box => intersection(boundsOf(corners.map(inContent)), bounds);
  const draw = (box: Box) => Math.min(width(box), height(box)) * view.scale >= LEAST_DRAG && onDraw?.(box);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const steps = event.deltaY / (event.ctrlKey ? 100 : 500);
    zoom(Math.exp(-Math.min(Math.max(steps, -0.3), 0.3)), placeOf(event));
  });
  useEffect(() => {
    const listener = (event: WheelEvent) => onWheel(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, [element]);
  const isDrawing = Boolean(hint);
  useEffect(() => void (isDrawing && element?.focus()), [isDrawing, element]);
  const onFollow = useEffectEvent(reveal);
  // In one column, the stage may have been scrolled off the screen.
  useEffect(() => void (spotlight && element?.scrollIntoView({ block: 'nearest' })), [spotlight, element]);
  useEffect(() => follow && onFollow(follow), [follow]);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const target = event.target as Element;
    const isSecond = pointers.current.size > 0;
    const lassoing = !isSecond && lasso !== undefined && (lasso.always || event.shiftKey);
    const at = placeOf(event);
    const selecting = event.pointerType === 'mouse' && Boolean(words?.startsAt(inContent(at), view.scale));
    press.current = { at, target, dragged: isSecond, lassoing, selecting };
    getSelection()?.removeAllRanges();
    pointers.current.set(event.pointerId, placeOf(event));
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  /** Keeps the browser from selecting by itself. A double click selects one word. */
  function onMouseDown(event: MouseEvent): void {
    if (!press.current?.selecting) return;
    event.preventDefault();
    element?.focus({ preventScroll: true });
    const at = inContent(press.current.at);
    if (event.detail > 1) words?.select(at, at, event.currentTarget);
  }

  function onPointerMove(event: PointerEvent): void {
    const [from, to] = [pointers.current.get(event.pointerId), placeOf(event)];
    if (!press.current || (!press.current.dragged && distance(press.current.at, to) < LEAST_DRAG)) return;
    press.current.dragged = true;
    if (!from) return;
    const other = [...pointers.current.values()].find((point) => point !== from);
    pointers.current.set(event.pointerId, to);
    if (other) zoom(distance(other, to) / (distance(other, from) || 1), other);
    else if (press.current.selecting) words?.select(inContent(press.current.at), inContent(to), event.currentTarget);
    else if (onDraw) setSketch(boxBetween(press.current.at, to));
    else if (press.current.lassoing)
      setOutline((drawn) => [...drawn, ...(drawn.length ? [to] : [from, to]).map(inContent)]);
    else pan([to[0] - from[0], to[1] - from[1]]);
  }

  function onPointerEnd(event: PointerEvent): void {
    pointers.current.delete(event.pointerId);
    if (event.type === 'pointerup' && press.current) {
      if (!press.current.dragged) onTap?.(press.current.target, inContent(press.current.at));
      else if (press.current.lassoing) lasso?.onClose([...outline, inContent(placeOf(event))]);
      else if (sketch) draw(boxBetween(press.current.at, placeOf(event)));
    }
    press.current = null;
    setSketch(null);
    setOutline([]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    onKey?.(event);
    if (event.isDefaultPrevented()) return;
    const arrow = ARROWS[event.key];
    if (event.key === '+' || event.key === '=') zoom(ZOOM_STEP);
    else if (event.key === '-') zoom(1 / ZOOM_STEP);
    else if (event.key === '0') fit();
    else if (arrow && zoomLevel > 1) pan([-PAN_STEP * arrow[0], -PAN_STEP * arrow[1]]);
    else if (event.key === 'Enter' && onDraw)
      draw(boxBetween([frame.width * 0.4, frame.height * 0.45], [frame.width * 0.6, frame.height * 0.55]));
    else return;
    event.preventDefault();
  }

  return (
    <div className="stage">
      <div
        ref={setElement}
        className="stage-frame"
        role="application"
        aria-label={label}
        tabIndex={0}
        data-drawing={isDrawing || lasso?.always}
        onPointerDown={onPointerDown}
        onMouseDown={onMouseDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        onKeyDown={onKeyDown}
      >
        {backdrop?.(view, frame)}
        {frame.width > 0 && (
          <svg>
            <g transform={`translate(${view.x} ${view.y}) scale(${view.scale})`}>
              {!backdrop && <rect className="paper" {...rectOf(grow(bounds, mat / view.scale))} />}
              <StageScale value={view.scale}>{children}</StageScale>
              {sketch && <rect className="sketch" {...rectOf(sketch)} />}
              {outline.length > 0 && <polygon className="sketch" points={outline.join(' ')} />}
            </g>
          </svg>
        )}
      </div>
      {isDrawing && (
        <p className="stage-hint" role="status">
          {hint}
        </p>
      )}
      <div className="zoom">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
        <span>{percent(zoomLevel)}</span>
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit" onClick={fit} />
      </div>
    </div>
  );
}
