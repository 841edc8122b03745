import { Ruler as RulerIcon } from 'lucide-react';
import { use, useEffect, useRef, type KeyboardEvent, type PointerEvent } from 'react';
import { invert, mapPoint, type Point } from '../../core/geometry.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { Figure } from '../../record/schema.ts';
import { tilesOf } from '../../record/tiles-of.ts';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { ARROWS } from '../stage/shapes.ts';
import { StageScale } from '../stage/stage.tsx';
import { Tag } from '../stage/tag.tsx';
import { useStore } from '../state/store.ts';
import { firstStretch, readingOf, ruled, type Stretch } from './measuring.ts';

// In screen pixels.
const HANDLE = 7;
const LONG_STEP = 10;

export function RulerButton({ figure, chosen }: { figure: Figure; chosen: string | null }) {
  const ends = useStore(ruled);
  useEffect(() => () => ruled.set(null), [figure.id]);
  useShortcuts({ Escape: ends ? () => ruled.set(null) : undefined }, { first: true });
  if (tilesOf(figure).length === 0) return null;
  return (
    <div className="row">
      <Button
        look="quiet"
        icon={RulerIcon}
        aria-pressed={ends !== null}
        onClick={() => ruled.set(ends ? null : firstStretch(figure, chosen))}
      >
        Ruler
      </Button>
      <output className="ruler-reading">{ends && readingOf(figure, ends)}</output>
    </div>
  );
}

/** Dragging on the figure draws the line afresh. Dragging an end, or an arrow key, moves that end. */
export function Ruler({ figure, assets }: { figure: Figure; assets: FigureAssets }) {
  const ends = useStore(ruled);
  const scale = use(StageScale);
  const held = useRef<number | null>(null);
  if (!ends) return null;
  const inCrop = ends.map((end) => mapPoint(invert(assets.toRecord), end));
  const moveEnd = (index: number, to: Point) => ruled.set(ends.with(index, mapPoint(assets.toRecord, to)) as Stretch);
  const placeOf = ({ clientX, clientY, currentTarget }: PointerEvent<SVGGElement>): Point => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [x, y];
  };
  const onPointerDown = (event: PointerEvent<SVGGElement>) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    const { end } = (event.target as SVGElement).dataset;
    held.current = Number(end ?? 1);
    const start = mapPoint(assets.toRecord, placeOf(event));
    if (end === undefined) ruled.set([start, start]);
  };
  const onKeyDown = (index: number) => (event: KeyboardEvent) => {
    const [arrow, step] = [ARROWS[event.key], (event.shiftKey ? LONG_STEP : 1) / scale];
    if (!arrow) return;
    event.preventDefault();
    moveEnd(index, [inCrop[index][0] + step * arrow[0], inCrop[index][1] + step * arrow[1]]);
  };
  const [[x1, y1], [x2, y2]] = inCrop;
  return (
    <g
      className="ruler"
      onPointerDown={onPointerDown}
      onPointerMove={(event) => held.current !== null && moveEnd(held.current, placeOf(event))}
      onLostPointerCapture={() => (held.current = null)}
    >
      <rect className="ruler-ground" width={assets.width} height={assets.height} />
      <line className="halo" {...{ x1, y1, x2, y2 }} />
      <line {...{ x1, y1, x2, y2 }} />
      {inCrop.map(([cx, cy], index) => (
        <circle
          key={index}
          data-end={index}
          {...{ cx, cy, r: HANDLE / scale }}
          role="button"
          tabIndex={0}
          aria-label={`The ruler's ${index ? 'end' : 'start'}. Arrow keys move it`}
          onKeyDown={onKeyDown(index)}
        />
      ))}
      <Tag at={[Math.min(x1, x2), Math.min(y1, y2) - (2 * HANDLE) / scale]} kind="of-line">
        {readingOf(figure, ends)}
      </Tag>
    </g>
  );
}
