import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { sum } from '../../core/collections.ts';
import { count } from '../../core/count.ts';
import { MEANING, NOT_COMPARED } from '../../export/duplicates/wording.ts';
import type { Coverage } from '../../record/duplicates.ts';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { correctionsSettled } from '../state/correcting.ts';
import { download } from '../state/exporting.ts';
import { library, useLibrary } from '../state/library-client.ts';
import { report, whileBusy } from '../state/notices.ts';
import { go, type Route } from '../state/route.ts';
import { compareImages } from './comparing.ts';
import { keyOf, PairList } from './pair-list.tsx';
import { PairView } from './pair-view.tsx';
import './duplicates.css';

function saveReport(documentId: string | undefined): void {
  const work = correctionsSettled().then(async () => {
    await compareImages();
    return library.duplicatesReport(documentId);
  });
  whileBusy('Writing the report…', work).then(
    (file) => download(file, 'duplicates.html'),
    report('The report was not written'),
  );
}

export default function DuplicatesView({ at }: { at: Route }) {
  const review = useLibrary(at.doc ?? '', () => library.duplicates(at.doc));
  const [chosen, choose] = useState<string>();
  useEffect(() => void (review && compareImages().catch(report('The images could not be compared'))), [review]);
  const pairs = review?.pairs ?? [];
  const index = Math.max(
    0,
    pairs.findIndex((pair) => keyOf(pair) === chosen),
  );
  const pair = pairs.at(index);
  // The pair on screen stays there when a stronger one is found.
  if (pair && keyOf(pair) !== chosen) choose(keyOf(pair));
  const step = (by: number) => () => pairs[index + by] && choose(keyOf(pairs[index + by]));
  useShortcuts(at.figure ? {} : { ArrowRight: step(1), ArrowLeft: step(-1) });
  if (!review) return null;
  const { files, waiting } = review;
  return (
    <>
      <div className="heading">
        <div className="row">
          <h1>Matching images</h1>
          <p className="hint" role="status">
            {count(
              sum(files, ({ pictures }) => pictures),
              'picture',
            )}{' '}
            compared
            {waiting > 0 && `, ${count(waiting, 'document')} to go`}
          </p>
          <div className="row end">
            <select
              aria-label="Which pairs"
              value={at.doc ?? ''}
              onChange={({ target }) => go({ view: at.view, doc: target.value })}
            >
              <option value="">All documents</option>
              {files.map(({ id, file }) => (
                <option key={id} value={id}>
                  {file}
                </option>
              ))}
            </select>
            <Button look="primary" icon={Download} onClick={() => saveReport(at.doc)}>
              Report
            </Button>
          </div>
        </div>
      </div>
      {pair ? (
        <div className="duplicates">
          <PairList pairs={pairs} index={index} onChoose={choose} />
          <div className="detail">
            <PairView key={keyOf(pair)} at={at} pair={pair} />
            <p className="hint">{MEANING}</p>
            <Checked files={files} />
          </div>
        </div>
      ) : (
        <div className="empty">
          <h2>{waiting ? 'Comparing images…' : 'No matching images'}</h2>
          {waiting ? <ProgressBar label="Comparing images" /> : <Checked files={files} />}
        </div>
      )}
    </>
  );
}

function Checked({ files }: { files: Coverage[] }) {
  return (
    <details className="checked hint">
      <summary>What was checked</summary>
      <p>{NOT_COMPARED}</p>
      <ul>
        {files
          .flatMap(({ file, unchecked }) => unchecked.map((line) => `${file}: ${line}`))
          .map((line, i) => (
            <li key={i}>{line}</li>
          ))}
      </ul>
    </details>
  );
}
