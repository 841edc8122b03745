import { invert, mapPoint, type Matrix, type Point } from '../../core/geometry.ts';
import { ENDS } from '../../record/chart.ts';
import { editMark, moveMark, moveTick, removeMark, removeTick } from '../../record/charts/edits.ts';
import { mapChart } from '../../record/charts/places.ts';
import { colourAt } from '../map/colours.ts';
import { AXES, type Editing } from './editing.ts';
import { Handle } from './handle.tsx';
import { AXIS_NAMES, seriesName } from './wording.ts';

/** The marks and ticks, over the picture. */
export function ChartOverlay({ chart, edit, choice, choose, toView }: Editing & { toView: Matrix }) {
  const shown = mapChart(toView, chart);
  const inRecord = (at: Point) => mapPoint(invert(toView), at);
  const ticks = AXES.map((axis) => (
    <g key={axis} className="chart-ticks">
      {shown[axis]?.ticks.map(({ at, label, value }, index) => (
        <Handle
          key={index}
          label={`${AXIS_NAMES[axis]}, tick ${value ?? label ?? index + 1}`}
          at={at}
          shape="square"
          isChosen={choice.axis === axis && choice.index === index}
          onChoose={() => choose({ axis, index })}
          onMove={(to) => edit(moveTick(axis, index, inRecord(to)))}
          onDelete={() => edit(removeTick(axis, index))}
        />
      ))}
    </g>
  ));
  const marks = shown.drawn.map((drawn, series) => (
    <g key={series} color={colourAt(series)} data-doubted={Boolean(drawn.doubt)}>
      {chart.kind === 'line' && <polyline className="chart-rule" points={drawn.marks.map(({ at }) => at).join(' ')} />}
      {drawn.marks.map((mark, index) => {
        const label = `${seriesName(drawn, series)}, point ${index + 1}`;
        const common = {
          isChosen: choice.series === series && choice.index === index,
          onChoose: () => choose({ series, index }),
        };
        const ends = ENDS.flatMap((end) => (mark[end] ? { end, at: mark[end].at } : []));
        return (
          <g key={index}>
            {ends.map(({ end, at }) => (
              <g key={end} className="chart-end">
                <polyline className="chart-rule" points={[mark.at, at].join(' ')} />
                <Handle
                  {...common}
                  label={`${label}, ${end}`}
                  at={at}
                  shape="square"
                  onMove={(to) => edit(moveMark(series, index, end, inRecord(to)))}
                  onDelete={() => edit(editMark(series, index, (own) => ({ ...own, [end]: undefined })))}
                />
              </g>
            ))}
            <Handle
              {...common}
              label={label}
              at={mark.at}
              shape="dot"
              onMove={(to) => edit(moveMark(series, index, null, inRecord(to)))}
              onDelete={() => edit(removeMark(series, index))}
            />
          </g>
        );
      })}
    </g>
  ));
  return [ticks, marks];
}
