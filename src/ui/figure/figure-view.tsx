import { ArrowLeft, ChevronLeft, ChevronRight, Copy, Download } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { Mention } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import type { Hit } from '../../library/search/search.ts';
import type { FigureRef, StoredDocument } from '../../library/storage/rows.ts';
import { IconButton } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import type { Lights } from '../controls/marked.tsx';
import { copyPicture, downloadPicture } from '../state/exporting.ts';
import { useFigure } from '../state/library-client.ts';
import { figurePath, go, hrefOf, resultsOf, type Route } from '../state/route.ts';
import { CorrectControls } from './correct-controls.tsx';
import { FigureStage } from './figure-stage.tsx';
import type { Part } from './focus.ts';
import { Inspector } from './inspector.tsx';
import { PageStage } from './page-stage.tsx';
import { ReuseMenu } from './reuse-menu.tsx';
import { tilesOf } from '../../record/tiles-of.ts';

const ChartView = lazy(() => import('../charts/chart-view.tsx'));

interface Props {
  at: Route;
  figure: FigureRef;
  document: StoredDocument;
  /** The grid that it was opened from. */
  hits: Hit[];
  lights: Lights;
}

const takeFocus = (element: HTMLElement | null): void => {
  if (document.activeElement === document.body) element?.focus();
};

export function FigureView({ at, figure: ref, document, hits, lights }: Props) {
  const loaded = useFigure(ref);
  const [wanted, choose] = useState<Part | null>(null);
  const { panels = [], text = [] } = loaded?.stored.figure ?? {};
  const chosen = [...panels, ...text, ...tilesOf({ panels })].some(({ id }) => id === wanted) ? wanted : null;
  const [mention, setMention] = useState<Mention>();
  const figures = [...new Map(hits.map((hit) => [figurePath(hit), hit])).values()];
  const place = figures.findIndex((hit) => figurePath(hit) === figurePath(ref));
  const stepTo = (hit: Hit | undefined) =>
    hit && place >= 0 ? () => go({ ...resultsOf(at), figure: figurePath(hit) }, 'replace') : undefined;
  const [previous, next] = [stepTo(figures[place - 1]), stepTo(figures[place + 1])];
  const back = () => go(resultsOf(at));
  useShortcuts({
    Escape: chosen ? () => choose(null) : back,
    ...(!at.page && { ArrowLeft: previous, ArrowRight: next }),
  });

  const figure = loaded?.stored.figure;
  const showMention = (shown: Mention) => {
    // A copy, so that a second click brings it back into view.
    setMention(structuredClone(shown));
    go({ ...at, page: String(shown.page) });
  };
  return (
    <div className="figure-view">
      <div className="figure-bar">
        <IconButton icon={ArrowLeft} label="Back to the figures" onClick={back} />
        <div className="figure-name">
          <h1 ref={takeFocus} tabIndex={-1}>
            {figure ? figureTitle(figure) : loaded === null ? 'No such figure' : 'Figure'}
          </h1>
          <a className="hint" href={hrefOf({ doc: document.id })}>
            {document.name}
          </a>
        </div>
        {figure && (
          <nav className="tabs" aria-label="Views of the figure">
            <a
              href={hrefOf({ ...at, page: undefined, chart: undefined })}
              aria-current={at.page || at.chart ? undefined : 'page'}
            >
              Figure
            </a>
            <a
              href={hrefOf({ ...at, page: String(figure.page), chart: undefined })}
              aria-current={at.page ? 'page' : undefined}
            >
              On the page
            </a>
            <a
              href={hrefOf({
                ...at,
                page: undefined,
                chart: chosen ?? hits.find((hit) => figurePath(hit) === figurePath(ref))?.panels?.[0] ?? 'first',
              })}
              aria-current={at.chart ? 'page' : undefined}
            >
              Chart values
            </a>
          </nav>
        )}
        {place >= 0 && (
          <div className="row stepper">
            <IconButton icon={ChevronLeft} label="Previous figure" disabled={!previous} onClick={previous} />
            <span className="hint">
              {place + 1} of {figures.length.toLocaleString('en')}
            </span>
            <IconButton icon={ChevronRight} label="Next figure" disabled={!next} onClick={next} />
          </div>
        )}
        <CorrectControls />
        {loaded && (
          <div className="row tight">
            <IconButton icon={Copy} label="Copy the figure" onClick={() => copyPicture(loaded)} />
            <IconButton icon={Download} label="Download the figure" onClick={() => downloadPicture(loaded)} />
            <ReuseMenu loaded={loaded} name="the figure" />
          </div>
        )}
      </div>
      {loaded === null && (
        <div className="empty">
          <p>This figure has been deleted.</p>
          <a href={hrefOf(resultsOf(at))}>Back to the figures</a>
        </div>
      )}
      {loaded && at.chart && (
        <div className="bench">
          <Suspense>
            <ChartView at={at} document={document} loaded={loaded} />
          </Suspense>
        </div>
      )}
      {loaded && !at.chart && (
        <div className="bench">
          {at.page ? (
            <PageStage at={at} document={document} chosenId={ref.id} mention={mention} />
          ) : (
            <FigureStage at={at} loaded={loaded} query={lights.text} chosen={chosen} choose={choose} />
          )}
          <Inspector loaded={loaded} lights={lights} chosen={chosen} choose={choose} onMention={showMention} />
        </div>
      )}
    </div>
  );
}
