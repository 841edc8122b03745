import { useMemo, useState, type KeyboardEvent } from 'react';
import type { Point } from '../../core/geometry.ts';
import { ARROWS } from '../stage/shapes.ts';
import { Stage } from '../stage/stage.tsx';
import { figurePath, go, type Route } from '../state/route.ts';
import { colourOf } from './colours.ts';
import type { Layout } from './layout.ts';
import { MapCanvas } from './map-canvas.tsx';
import { middleOf, spotAt, spotNearest, spotsBeside, spotsWithin, spotTowards, type Spot } from './spots.ts';

/** A cell's side in the stage's units, which sets how large a cell of a small map can get. */
const CELL = 50;

export interface Picking {
  spots: Spot[];
  selected: Spot[];
  /** Adds to the selection, or takes from it. */
  select: (spots: Spot[], on: boolean) => void;
  current: Spot | undefined;
  setCurrent: (spot: Spot | undefined) => void;
}

interface Props extends Picking {
  at: Route;
  layout: Layout;
  lasso: boolean;
}

export function MapStage({ at, layout, lasso, spots, selected, select, current, setCurrent }: Props) {
  const [followed, follow] = useState<Point>();
  const looks = useMemo(() => {
    const colours = Array<string | undefined>(layout.panels.length).fill(undefined);
    for (const { index, label } of spots) colours[index] = colourOf(label);
    return { colours, selected: selected.map(({ index }) => index) };
  }, [layout, spots, selected]);
  const inCells = ([x, y]: Point): Point => [x / CELL, y / CELL];
  const toggle = (spot: Spot) => select([spot], !selected.includes(spot));
  const open = (spot: Spot) => go({ ...at, figure: figurePath(spot) });

  function move(direction: Point, extending: boolean): void {
    const next = current
      ? spotTowards(spots, current, direction)
      : spotNearest(spots, [layout.columns / 2, layout.rows / 2]);
    if (!next) return;
    if (extending) select(current ? [current, next] : [next], true);
    setCurrent(next);
    follow(middleOf(next).map((at) => at * CELL) as Point);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) move(arrow, event.shiftKey);
    else if (event.key === ' ' && current) toggle(current);
    else if (event.key === 'Enter' && current) open(current);
    else if (event.key.toLowerCase() === 'g')
      select(spotsBeside(spots, selected.length || !current ? selected : [current]), true);
    else return;
    event.preventDefault();
  }

  function onTap(_: Element, point: Point): void {
    const spot = spotAt(spots, inCells(point));
    setCurrent(spot);
    if (spot && lasso) toggle(spot);
  }

  return (
    <Stage
      label="Map of the panels"
      size={{ width: layout.columns * CELL, height: layout.rows * CELL }}
      backdrop={(view, frame) => (
        <MapCanvas layout={layout} looks={looks} view={{ ...view, scale: view.scale * CELL }} frame={frame} />
      )}
      lasso={{ always: lasso, onClose: (outline) => select(spotsWithin(spots, outline.map(inCells)), true) }}
      follow={followed}
      onTap={onTap}
      onKey={onKeyDown}
    >
      {current && (
        <rect className="map-cursor" x={current.cell[0] * CELL} y={current.cell[1] * CELL} width={CELL} height={CELL} />
      )}
    </Stage>
  );
}
