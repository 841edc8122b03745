import { Copy, Download, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { type Box, height, invert, mapBox, mapPoint, type Matrix, type Point, width } from '../../core/geometry.ts';
import { CHART_KINDS, type Chart, type ChartKind } from '../../record/chart.ts';
import { addMark, addSeries, addTick, type Edit } from '../../record/charts/edits.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { Section } from '../figure/section.tsx';
import { Stage } from '../stage/stage.tsx';
import { CHART_KIND_NAMES } from '../wording.ts';
import { AxisFields } from './axis-fields.tsx';
import { ChartOverlay } from './chart-overlay.tsx';
import { AXES, type Choice } from './editing.ts';
import { Replot } from './replot.tsx';
import { SeriesFields } from './series-fields.tsx';
import { sourceOf } from './wording.ts';

interface Props {
  chart: Chart;
  /** The figure's crop. */
  picture: { url: string | undefined; width: number; height: number; toRecord: Matrix };
  /** The panel's box, in the record's coordinates. */
  panel: Box;
  /** Chooses among the figure's charts. */
  chooser: ReactNode;
  edit: (edit: Edit) => void;
  onCopy: () => void;
  onDownload: () => void;
  onRemove: () => void;
}

/** A chart with its marks over it, beside its values. */
export function ChartEditor({ chart, picture, panel, chooser, edit, onCopy, onDownload, onRemove }: Props) {
  const [choice, choose] = useState<Choice>({ series: 0 });
  const [isAdding, setAdding] = useState(false);
  const editing = { chart, edit, choice, choose };
  const toCrop = invert(picture.toRecord);
  const shown = mapBox(toCrop, panel);
  const toView = toCrop.with(4, toCrop[4] - shown[0]).with(5, toCrop[5] - shown[1]) as Matrix;
  const size = { width: width(shown), height: height(shown) };
  const canAdd = choice.axis ?? choice.series < chart.drawn.length;

  function add(tapped: Point): void {
    const at = mapPoint(invert(toView), tapped);
    if (choice.axis) edit(addTick(choice.axis, at));
    else edit(addMark(choice.series, at, (place) => mapPoint(toView, place)[chart.horizontal ? 1 : 0]));
  }

  return (
    <>
      <div className="viewer">
        <div className="toolbar">
          {chooser}
          <div className="row end">
            <Button
              look="quiet"
              icon={Plus}
              disabled={!canAdd}
              aria-pressed={isAdding}
              onClick={() => setAdding(!isAdding)}
            >
              {choice.axis ? 'Add ticks' : 'Add points'}
            </Button>
          </div>
        </div>
        <Stage
          label={CHART_KIND_NAMES[chart.kind]}
          size={size}
          mat={12}
          onTap={(_, at) => isAdding && canAdd && add(at)}
          onKey={({ key }) => key === 'Enter' && isAdding && canAdd && add([size.width / 2, size.height / 2])}
        >
          <svg {...size} viewBox={`${shown[0]} ${shown[1]} ${size.width} ${size.height}`}>
            <image href={picture.url} width={picture.width} height={picture.height} />
          </svg>
          <ChartOverlay {...editing} toView={toView} />
        </Stage>
      </div>
      <aside className="inspector" aria-label="The chart's values">
        <div className="section">
          <div className="row">
            <select
              aria-label="Kind of chart"
              value={chart.kind}
              onChange={({ target: { value } }) => edit((own) => ({ ...own, kind: value as ChartKind }))}
            >
              {CHART_KINDS.map((kind) => (
                <option key={kind} value={kind}>
                  {CHART_KIND_NAMES[kind]}
                </option>
              ))}
            </select>
            <div className="row end tight">
              <Button icon={Copy} disabled={!chart.series.length} onClick={onCopy}>
                Copy values
              </Button>
              <IconButton
                icon={Download}
                label="Download the values"
                disabled={!chart.series.length}
                onClick={onDownload}
              />
              <IconButton icon={Trash2} label="Remove the chart" onClick={onRemove} />
            </div>
          </div>
          {chart.series.length > 0 && <p className="hint">{sourceOf(chart)}</p>}
          {chart.problems.map((problem) => (
            <p key={problem} className="chart-problem" role="status">
              {problem}
            </p>
          ))}
          <Replot chart={chart} />
        </div>
        <Section name="Series" tally={chart.drawn.length}>
          <ul>
            {chart.drawn.map((_, series) => (
              <SeriesFields key={series} {...editing} series={series} />
            ))}
          </ul>
          <Button
            icon={Plus}
            onClick={() => {
              edit(addSeries);
              choose({ series: chart.drawn.length });
              setAdding(true);
            }}
          >
            Add a series
          </Button>
        </Section>
        <Section name="Axes">
          <ul>
            {AXES.map((name) => chart[name] && <AxisFields key={name} {...editing} name={name} axis={chart[name]} />)}
          </ul>
        </Section>
      </aside>
    </>
  );
}
