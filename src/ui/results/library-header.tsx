import { useState } from 'react';
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { Button } from '../controls/button.tsx';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { analyseAgain, cancelAnalysis } from '../state/analysis.ts';
import { figureTitle } from '../../record/titles.ts';
import { useDocumentName, useFigure } from '../state/library-client.ts';
import { panelName } from '../wording.ts';
import { isFiltered, searchOf, type Route } from '../state/route.ts';

export function LibraryHeader({ at, all }: { at: Route; all: StoredDocument[] }) {
  const idsWith = (status: StoredDocument['status']) =>
    all.filter((entry) => entry.status === status).map(({ id }) => id);
  const [waiting, cancelled] = [idsWith('waiting'), idsWith('cancelled')];
  return (
    <div className="heading">
      <div className="row">
        <h1>
          {at.like ? (
            <LikeTitle at={at} />
          ) : isFiltered(at) ? (
            'Search results'
          ) : at.table ? (
            'All tables'
          ) : (
            'All figures'
          )}
        </h1>
        {cancelled.length > 0 && (
          <div className="row end">
            <Button onClick={() => analyseAgain(cancelled)}>Resume {count(cancelled.length, 'document')}</Button>
          </div>
        )}
      </div>
      {waiting.length > 0 && <BatchProgress waiting={waiting} />}
    </div>
  );
}

function LikeTitle({ at }: { at: Route }) {
  const like = searchOf(at).like!;
  const figure = useFigure(like)?.stored.figure;
  const index = figure?.panels.findIndex(({ id }) => id === like.panel) ?? -1;
  const documentName = useDocumentName(like.documentId);
  if (!figure || index < 0) return 'Similar panels';
  return `Panels like ${figureTitle(figure)} ${panelName(figure.panels[index], index)} of ${documentName}`;
}

function BatchProgress({ waiting }: { waiting: string[] }) {
  const [batch, setBatch] = useState(new Set(waiting));
  if (waiting.some((id) => !batch.has(id))) setBatch(new Set([...batch, ...waiting]));
  const done = batch.size - waiting.length;
  return (
    <div className="working">
      <p>
        Analysed {done} of {count(batch.size, 'document')}
      </p>
      <ProgressBar label="Analysis" share={done ? done / batch.size : undefined} />
      <Button onClick={() => cancelAnalysis(waiting)}>Cancel</Button>
    </div>
  );
}
