/** What is drawn over a figure, in the crop's pixels. */
import { area, boundsOf, compose, mapBox, mapQuad, type Matrix } from '../../core/geometry.ts';
import type { Figure, TextLine } from '../../record/schema.ts';
import { frameOf, matrixOf, pointsOf, rectOf } from '../stage/shapes.ts';
import { Tag } from '../stage/tag.tsx';
import { useStorePart } from '../state/store.ts';
import { isUnsureLine, panelName, percent, sureName } from '../wording.ts';
import { pointed, pointing, type Part } from './focus.ts';

/** A line's text is set in a square of this side, which is then stretched over its region. */
const EM = 100;

interface Props {
  toCrop: Matrix;
  /** When off, a part is outlined only while it is pointed at or chosen. */
  shown: boolean;
  chosen: Part | null;
}

export function PanelOverlay({ panels, toCrop, shown, chosen }: Props & { panels: Figure['panels'] }) {
  const lit = useStorePart(pointed, (part) => panels.findIndex(({ id }) => id === part));
  // A panel inside another is drawn later, or it could not be pointed at.
  return [...panels.entries()]
    .sort(([, a], [, b]) => area(b.box) - area(a.box))
    .map(([index, panel]) => {
      const part: Part = panel.id;
      const box = mapBox(toCrop, panel.box);
      const isLit = lit === index || chosen === part;
      const name = panelName(panel, index) + (isLit && panel.modality ? ` · ${sureName(panel.modality)}` : '');
      return (
        (shown || isLit) && (
          <g key={part} data-part={part} {...pointing(part)}>
            <rect className="outline" data-lit={isLit} {...rectOf(box)} />
            {(isLit || panels.length > 1) && (
              <Tag at={[box[0], box[1]]} kind="of-panel">
                {name}
              </Tag>
            )}
          </g>
        )
      );
    });
}

export function LineOverlay({
  lines,
  toCrop,
  shown,
  chosen,
  selectable,
}: Props & { lines: Figure['text']; selectable: boolean }) {
  return (
    <g className="lines" data-shown={shown}>
      {lines.map((line) => (
        <LineRegion key={line.id} part={line.id} {...{ line, toCrop, chosen, selectable }} />
      ))}
    </g>
  );
}

function LineRegion({
  part,
  line,
  toCrop,
  chosen,
  selectable,
}: Omit<Props, 'shown'> & { part: Part; line: TextLine; selectable: boolean }) {
  const isLit = useStorePart(pointed, (at) => at === part) || chosen === part;
  const quad = mapQuad(toCrop, line.quad);
  return (
    <g data-part={part} {...pointing(part)}>
      <polygon className="region" data-lit={isLit} data-unsure={isUnsureLine(line)} points={pointsOf(quad)} />
      {selectable && (
        <text
          className="selectable"
          transform={matrixOf(compose(frameOf(quad), [1 / EM, 0, 0, 1 / EM, 0, 0]))}
          y={0.8 * EM}
          fontSize={0.85 * EM}
          textLength={EM}
          lengthAdjust="spacingAndGlyphs"
        >
          {line.text}
        </text>
      )}
    </g>
  );
}

/** Says what was read at the line that is pointed at. */
export function PointedTag({ figure, toCrop }: { figure: Figure; toCrop: Matrix }) {
  const line = useStorePart(pointed, (part) => figure.text.find(({ id }) => id === part));
  if (!line?.text) return null;
  const [x, y] = boundsOf(mapQuad(toCrop, line.quad));
  return (
    <Tag at={[x, y]} kind="of-line">
      {line.text + (isUnsureLine(line) ? ` · ${percent(line.confidence)}` : '')}
    </Tag>
  );
}
