import { use, useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type PointerEvent } from 'react';
import {
  area,
  boundsOf,
  distance,
  intersection,
  mapPoint,
  type Box,
  type Point,
  type Quad,
} from '../../core/geometry.ts';
import { ARROWS, dragGrip, frameOf, pointsOf, type Grip } from './shapes.ts';
import { LEAST_DRAG, StageScale } from './stage.tsx';

/** In screen pixels. */
const HANDLE = 8;
const LEAST_SIDE = 4;
const KEY_STEP = 3;

const WHOLE: Grip = [0, 0];
const GRIPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Grip => [x, y])).filter(([x, y]) => x || y);

/** So that the keys act on a shape as soon as it has been clicked or drawn. */
function takeFocusFromStage(editor: SVGGElement | null): void {
  if (document.activeElement?.matches('.stage-frame')) editor?.focus({ preventScroll: true });
}

interface Props {
  label: string;
  quad: Quad;
  /** A shape moved wholly out of this goes back to where it was. */
  within: Box;
  /** Resolves when the change is stored. */
  onChange: (quad: Quad) => Promise<unknown>;
  onDelete: () => void;
  /** For a click that was no drag, with what the shape covers there. */
  onTapBeneath?: (target: Element) => void;
}

/** Moves and resizes one shape. Arrow keys move it, and with Shift resize it. */
export function ShapeEditor({ label, quad, within, onChange, onDelete, onTapBeneath }: Props) {
  const scale = use(StageScale);
  // The draft stands while it is being dragged, and until the stored shape has caught up with it.
  const [draft, setDraft] = useState<Quad | null>(null);
  const [saved, setSaved] = useState<Quad | null>(null);
  const [basis, setBasis] = useState(String(quad));
  if (basis !== String(quad)) {
    setBasis(String(quad));
    if (draft === saved) setDraft(null);
  }
  const shown = draft ?? quad;
  const drag = useRef<{ grip: Grip; from: Point; quad: Quad } | null>(null);
  const uncommitted = useRef<Quad | null>(null);

  const reshape = (start: Quad, grip: Grip, [dx, dy]: Point) => {
    uncommitted.current = dragGrip(start, grip, [dx / scale, dy / scale], LEAST_SIDE / scale);
    setDraft(uncommitted.current);
  };
  const discard = () => {
    uncommitted.current = drag.current = null;
    setDraft(null);
  };
  const commit = () => {
    const next = uncommitted.current;
    uncommitted.current = drag.current = null;
    if (!next) return;
    if (area(intersection(boundsOf(next), within))) void onChange(next).then(() => setSaved(next));
    else setDraft(null);
  };
  const commitOnLeaving = useEffectEvent(commit);
  useEffect(() => () => commitOnLeaving(), []);

  const grab = (grip: Grip, event: PointerEvent) => {
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { grip, from: [event.clientX, event.clientY], quad: shown };
  };
  const onPointerMove = ({ clientX, clientY }: PointerEvent) => {
    if (!drag.current) return;
    const { quad, grip, from } = drag.current;
    const isSlip = !uncommitted.current && distance(from, [clientX, clientY]) < LEAST_DRAG;
    if (!isSlip) reshape(quad, grip, [clientX - from[0], clientY - from[1]]);
  };
  const onPointerUp = ({ clientX, clientY }: PointerEvent) => {
    const beneath = document.elementsFromPoint(clientX, clientY).find((element) => element.closest('[data-part]'));
    if (drag.current?.grip === WHOLE && !uncommitted.current && beneath) onTapBeneath?.(beneath);
    commit();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey)
      reshape(shown, event.shiftKey ? [1, 1] : WHOLE, [KEY_STEP * arrow[0], KEY_STEP * arrow[1]]);
    else if (event.key === 'Enter') commit();
    else if (event.key === 'Escape' && uncommitted.current) discard();
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      discard();
      onDelete();
    } else return;
    event.preventDefault();
  };

  const side = HANDLE / scale;
  const lengths = [distance(shown[0], shown[1]), distance(shown[0], shown[3])];
  return (
    <g
      ref={takeFocusFromStage}
      className="editor"
      role="group"
      tabIndex={0}
      aria-label={`${label}. Arrow keys move it, and with Shift resize it; Enter confirms; Delete removes it.`}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={commit}
      onKeyDown={onKeyDown}
      onBlur={commit}
    >
      {GRIPS.map((grip) => {
        if (grip.some((edge, axis) => !edge && lengths[axis] < 3 * side)) return null;
        // Handles stand outside the shape, so that a small one can still be seen and grabbed.
        const [x, y] = mapPoint(
          frameOf(shown),
          grip.map((edge, axis) => 0.5 + edge * (0.5 + side / 2 / lengths[axis])) as Point,
        );
        return (
          <g key={String(grip)} data-grip={String(grip)} onPointerDown={(event) => grab(grip, event)}>
            <circle cx={x} cy={y} r={side} />
            <rect x={x - side / 2} y={y - side / 2} width={side} height={side} />
          </g>
        );
      })}
      <polygon points={pointsOf(shown)} onPointerDown={(event) => grab(WHOLE, event)} />
    </g>
  );
}
