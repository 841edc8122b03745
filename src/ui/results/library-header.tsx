import { useState } from 'react';
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { Button } from '../controls/button.tsx';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { analyseAgain, cancelAnalysis } from '../state/analysis.ts';
import { isFiltered, type Route } from '../state/route.ts';

export function LibraryHeader({ at, all }: { at: Route; all: StoredDocument[] }) {
  const idsWith = (status: StoredDocument['status']) =>
    all.filter((entry) => entry.status === status).map(({ id }) => id);
  const [waiting, cancelled] = [idsWith('waiting'), idsWith('cancelled')];
  return (
    <div className="heading">
      <div className="row">
        <h1>{at.like ? 'Similar panels' : isFiltered(at) ? 'Search results' : 'All figures'}</h1>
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
