import { use, useState, type KeyboardEvent, type PointerEvent } from 'react';
import { distance, type Point } from '../../core/geometry.ts';
import { ARROWS } from '../stage/shapes.ts';
import { StageScale } from '../stage/stage.tsx';

/** In screen pixels. */
const [RADIUS, LEAST_DRAG] = [4.5, 2];

interface Props {
  label: string;
  at: Point;
  shape: 'dot' | 'square';
  isChosen: boolean;
  onChoose: () => void;
  onMove: (to: Point) => void;
  onDelete: () => void;
}

/** A point on the chart that is dragged, or moved with the arrow keys. Only the chosen one is a stop for Tab. */
export function Handle({ label, at, shape, isChosen, onChoose, onMove, onDelete }: Props) {
  const scale = use(StageScale);
  const [drag, setDrag] = useState<{ from: Point; by: Point } | null>(null);
  const moved = ([dx, dy]: Point): Point => [at[0] + dx / scale, at[1] + dy / scale];
  const [x, y] = drag ? moved(drag.by) : at;
  const radius = (isChosen ? 1.4 * RADIUS : RADIUS) / scale;

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: [event.clientX, event.clientY], by: [0, 0] });
    onChoose();
  }

  function onPointerUp(): void {
    if (drag && distance(drag.by, [0, 0]) >= LEAST_DRAG) onMove(moved(drag.by));
    setDrag(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) onMove(moved(arrow));
    else if (event.key === 'Delete' || event.key === 'Backspace') onDelete();
    else return;
    event.preventDefault();
  }

  return (
    <rect
      className="chart-handle"
      role="button"
      aria-label={label}
      aria-pressed={isChosen}
      tabIndex={isChosen ? 0 : -1}
      x={x - radius}
      y={y - radius}
      width={2 * radius}
      height={2 * radius}
      rx={shape === 'dot' ? radius : 0}
      onPointerDown={onPointerDown}
      onPointerMove={({ clientX, clientY }) =>
        drag && setDrag({ ...drag, by: [clientX - drag.from[0], clientY - drag.from[1]] })
      }
      onPointerUp={onPointerUp}
      onPointerCancel={() => setDrag(null)}
      onKeyDown={onKeyDown}
    />
  );
}
