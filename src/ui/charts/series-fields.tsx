import { Trash2 } from 'lucide-react';
import { count } from '../../core/count.ts';
import { type ChartPoint, type End, ENDS } from '../../record/chart.ts';
import { editMark, editSeries, removeSeries } from '../../record/charts/edits.ts';
import { pointsOf } from '../../record/charts/values.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { bringIntoView } from '../figure/focus.ts';
import { colourAt } from '../map/colours.ts';
import { typedNumber } from './axis-fields.tsx';
import type { Editing } from './editing.ts';
import { seriesName } from './wording.ts';

export function SeriesFields(props: Editing & { series: number }) {
  const { chart, series, edit, choice, choose } = props;
  const drawn = chart.drawn[series];
  const isOpen = choice.series === series;
  const name = seriesName(drawn, series);
  return (
    <li>
      <button className="chart-part" aria-expanded={isOpen} onClick={() => choose({ series })}>
        <span className="chart-swatch" style={{ background: colourAt(series) }} />
        <span>{name}</span>
        <span className="hint">{drawn.doubt ? 'In doubt' : count(drawn.marks.length, 'point')}</span>
      </button>
      {isOpen && (
        <div className="chart-fields">
          <div className="row">
            <CommitField
              label="Name of the series"
              value={drawn.name ?? ''}
              onCommit={(typed) => edit(editSeries(series, () => ({ name: typed || null })))}
            />
            {chart.y2 && (
              <select
                aria-label="Axis of the series"
                value={drawn.axis ?? 'y'}
                onChange={({ target }) =>
                  edit(editSeries(series, () => ({ axis: target.value === 'y2' ? 'y2' : undefined })))
                }
              >
                <option value="y">First axis</option>
                <option value="y2">Second axis</option>
              </select>
            )}
            <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => edit(removeSeries(series))} />
          </div>
          {drawn.doubt ? (
            <Button onClick={() => edit(editSeries(series, () => ({ doubt: undefined })))}>
              I have checked these marks
            </Button>
          ) : (
            <div className="chart-scroll">
              <PointTable {...props} />
            </div>
          )}
        </div>
      )}
    </li>
  );
}

/** The chosen row's cells can be retyped. */
function PointTable({ chart, series, edit, choice, choose }: Editing & { series: number }) {
  const points = pointsOf(chart, chart.drawn[series]);
  const columns = ['y' as const, ...ENDS.filter((end) => points.some((point) => point?.[end] !== undefined))];
  const retype = (index: number, point: ChartPoint, column: 'y' | End, text: string) => {
    const value = typedNumber(text);
    if (value === undefined || (value === null && column === 'y')) return;
    const printed = {
      y: point.y,
      ...Object.fromEntries(columns.map((name) => [name, point[name]])),
      [column]: value ?? undefined,
    };
    edit(editMark(series, index, (mark) => ({ ...mark, printed })));
  };
  return (
    <table className="chart-table">
      <thead>
        <tr>
          {['x', ...columns].map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {points.map((point, index) => {
          const isChosen = choice.index === index;
          return (
            <tr
              key={index}
              ref={isChosen ? bringIntoView : undefined}
              data-lit={isChosen}
              onClick={() => choose({ series, index })}
            >
              <th scope="row">
                {isChosen && chart.x.scale === 'category' ? (
                  <CommitField
                    label="Category of the point"
                    value={String(point?.x ?? '')}
                    onCommit={(label) =>
                      edit(editMark(series, index, (mark) => ({ ...mark, label: label || undefined })))
                    }
                  />
                ) : (
                  <button className="link">{point?.x ?? '–'}</button>
                )}
              </th>
              {columns.map((column) => (
                <td key={column}>
                  {isChosen && point ? (
                    <CommitField
                      label={`${column} of the point`}
                      value={String(point[column] ?? '')}
                      onCommit={(text) => retype(index, point, column, text)}
                    />
                  ) : (
                    point?.[column]
                  )}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
