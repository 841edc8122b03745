import { use } from 'react';
import type { Point } from '../../core/geometry.ts';
import { StageScale } from './stage.tsx';

const FONT = '600 11px "Inter Variable", sans-serif';
const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
ruler.font = FONT;

/** A small name plate that stands on a point, the same size at any zoom. */
export function Tag({ at: [x, y], kind, children: text }: { at: Point; kind: string; children: string }) {
  const scale = use(StageScale);
  return (
    <g className={`name-plate ${kind}`} transform={`translate(${x} ${y}) scale(${1 / scale})`} aria-hidden>
      <rect x="-1" y="-17" width={ruler.measureText(text).width + 10} height="17" rx="2" />
      <text x="4" y="-4.5" style={{ font: FONT }}>
        {text}
      </text>
    </g>
  );
}
