import { Plus } from 'lucide-react';
import { chartTable } from '../../export/data.ts';
import { documentStem, safeName } from '../../export/names.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import type { Chart } from '../../record/chart.ts';
import { blankChart } from '../../record/charts/edits.ts';
import { withValues } from '../../record/charts/values.ts';
import { panelEdit } from '../../record/corrections.ts';
import { Button } from '../controls/button.tsx';
import { useBlobUrl } from '../controls/hooks.ts';
import { correctLatest } from '../state/correcting.ts';
import { copyText, download } from '../state/exporting.ts';
import type { LoadedFigure } from '../state/library-client.ts';
import { go, type Route } from '../state/route.ts';
import '../styles/charts.css';
import { CHART_KIND_NAMES, panelName } from '../wording.ts';
import { ChartEditor } from './chart-editor.tsx';

interface Props {
  /** Its `chart` is "panel/index". */
  at: Route;
  document: StoredDocument;
  loaded: LoadedFigure;
}

export default function ChartView({ at, document, loaded: { stored, assets } }: Props) {
  const url = useBlobUrl(assets?.crop, stored.assetsId);
  const { panels } = stored.figure;
  const [id, place] = at.chart?.split('/') ?? [];
  const panel = panels.find((one) => one.id === id) ?? panels.find(({ charts }) => charts?.length) ?? panels[0];
  const charts = panel.charts ?? [];
  const index = Math.max(0, Math.min(Number(place) || 0, charts.length - 1));
  const chart = charts.at(index);

  const save = async (change: (charts: Chart[]) => Chart[]): Promise<void> =>
    void (await correctLatest(stored, ({ panels }) =>
      panels.flatMap((one) => (one.id === panel.id ? panelEdit(one, { charts: change(one.charts ?? []) }) : [])),
    ));
  const show = (path: string) => go({ ...at, chart: path }, 'replace');
  const add = () =>
    save((all) => [...all, withValues(blankChart(panel.box))]).then(() => show(`${panel.id}/${charts.length}`));
  const table = (use: 'file' | 'clipboard') =>
    chartTable({ ...document.head?.source, name: document.name }, panel, index, use);

  const chooser = (
    <div className="row">
      <select aria-label="Chart" value={`${panel.id}/${index}`} onChange={({ target }) => show(target.value)}>
        {panels.flatMap((one, i) =>
          (one.charts?.length ? one.charts : [null]).map((own, k, all) => (
            <option key={`${one.id}/${k}`} value={`${one.id}/${k}`}>
              Panel {panelName(one, i)}
              {all.length > 1 && `, ${k + 1}`}: {own ? CHART_KIND_NAMES[own.kind] : 'no chart'}
            </option>
          )),
        )}
      </select>
      <Button look="quiet" icon={Plus} disabled={!assets} onClick={() => void add()}>
        Mark a chart by hand
      </Button>
    </div>
  );
  if (!chart || !assets) {
    return (
      <div className="viewer">
        <div className="toolbar">{chooser}</div>
        <div className="empty">
          <p>No chart was found in this panel.</p>
        </div>
      </div>
    );
  }
  return (
    <ChartEditor
      key={`${stored.id}/${panel.id}/${index}`}
      chart={chart}
      picture={{ ...assets, url }}
      panel={panel.box}
      chooser={chooser}
      edit={(edit) => void save((all) => all.with(index, withValues(edit(all[index]))))}
      onCopy={() => copyText(table('clipboard'))}
      onDownload={() =>
        download(
          new Blob([table('file')], { type: 'text/csv' }),
          `${safeName(documentStem(document.name))}-${panel.id}.data.csv`,
        )
      }
      onRemove={() => void save((all) => all.toSpliced(index, 1))}
    />
  );
}
