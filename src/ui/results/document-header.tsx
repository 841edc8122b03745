import { CircleAlert, Download, Ellipsis, RefreshCw, Trash2, TriangleAlert } from 'lucide-react';
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { STAGES } from '../../stages/list.ts';
import { unrenewed } from '../state/renewing.ts';
import { Button } from '../controls/button.tsx';
import { Popover } from '../controls/popover.tsx';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { paperTitle } from '../papers/naming.ts';
import { PaperFacts } from '../papers/paper-facts.tsx';
import { activities, analyseAgain, cancelAnalysis, unlock, type Activity } from '../state/analysis.ts';
import { exportExcerpt } from '../state/exporting.ts';
import { removeDocuments } from '../state/housekeeping.ts';
import { findDocument, library, useLibrary } from '../state/library-client.ts';
import { ALL_TABLES, hrefOf, type Route } from '../state/route.ts';
import { useStorePart } from '../state/store.ts';

/** Roughly the share of a document's time that goes into reading its pages. */
const PAGES_SHARE = 0.25;

export function DocumentHeader({ at, document }: { at: Route; document: StoredDocument }) {
  const { id, name, status } = document;
  return (
    <div className="heading">
      <div className="row">
        <h1 title={paperTitle(document)}>{paperTitle(document)}</h1>
        <nav className="tabs" aria-label="Views of the document">
          <a
            href={hrefOf({ ...at, page: undefined, table: undefined })}
            aria-current={at.page || at.table ? undefined : 'page'}
          >
            Figures
          </a>
          {Boolean(document.head?.tables?.length) && (
            <a
              href={hrefOf({ ...at, page: undefined, table: ALL_TABLES })}
              aria-current={at.table ? 'page' : undefined}
            >
              Tables
            </a>
          )}
          <a
            href={hrefOf({ ...at, table: undefined, page: at.page ?? '1' })}
            aria-current={at.page ? 'page' : undefined}
          >
            Pages
          </a>
        </nav>
        <div className="row end">
          <Button
            look="primary"
            icon={Download}
            disabled={status !== 'done'}
            onClick={() => exportExcerpt('json', { documentIds: [id] }, name)}
          >
            Export JSON
          </Button>
          <Popover icon={Ellipsis} label="Document actions">
            <Button look="quiet" icon={RefreshCw} disabled={status === 'waiting'} onClick={() => analyseAgain([id])}>
              Analyse again
            </Button>
            <Button look="quiet" icon={Trash2} onClick={() => void removeDocuments([document])}>
              Remove from the library
            </Button>
          </Popover>
        </div>
      </div>
      <PaperFacts document={document} />
      {status === 'waiting' ? <AnalysisProgress id={id} /> : status !== 'done' && <Halt document={document} />}
      {status === 'done' && <Unrenewed id={id} />}
      {status === 'done' && <Problems key={id} id={id} />}
    </div>
  );
}

function Unrenewed({ id }: { id: string }) {
  const cause = useStorePart(unrenewed, (all) => all[id]);
  if (!cause || !findDocument(id)?.awaitsRenewal) return null;
  return (
    <div className="banner inset" role="status">
      <CircleAlert />
      <p>An earlier Figlens made these results, and they could not be renewed. {cause}</p>
      <Button onClick={() => analyseAgain([id])}>Analyse again</Button>
    </div>
  );
}

function Problems({ id }: { id: string }) {
  const problems = useLibrary(
    id,
    () => library.problems(id),
    ({ documentId }) => documentId === id,
  );
  if (!problems?.length) return null;
  return (
    <details className="problems" open={problems.length <= 2}>
      <summary>
        <TriangleAlert /> {count(problems.length, 'problem')}
      </summary>
      <ul tabIndex={0}>
        {problems.map(({ page, message }, index) => (
          <li key={index}>
            {page && <a href={hrefOf({ doc: id, page: String(page) })}>Page {page}</a>} {message}
          </li>
        ))}
      </ul>
    </details>
  );
}

function AnalysisProgress({ id }: { id: string }) {
  const { text, share } = describe(useStorePart(activities, (all) => all[id]));
  return (
    <div className="working">
      <p>{text}</p>
      <ProgressBar label="Analysis" share={share} />
      <Button onClick={() => cancelAnalysis([id])}>Cancel</Button>
    </div>
  );
}

function describe(activity: Activity | undefined): { text: string; share?: number } {
  if (!activity) return { text: 'Waiting for its turn', share: 0 };
  if (activity === 'starting') return { text: 'Starting' };
  if (activity === 'elsewhere') return { text: 'Being analysed in another tab' };
  const { stage, done, total, running } = activity;
  const doing = STAGES.find(({ name }) => name === running)?.activity;
  const withDoing = (text: string) => (doing ? `${text} · ${doing}` : text);
  const part = done / (total || 1);
  return stage === 'pages'
    ? { text: withDoing(`Read ${done} of ${count(total, 'page')}`), share: PAGES_SHARE * part }
    : {
        text: withDoing(`Analysed ${done} of ${count(total, 'figure')}`),
        share: PAGES_SHARE + (1 - PAGES_SHARE) * part,
      };
}

function Halt({ document: { id, name, status, message } }: { document: StoredDocument }) {
  return (
    <div className="banner inset" role="alert">
      <CircleAlert />
      <p>
        {message ? `${name} could not be read. ${message}` : 'The analysis was cancelled, so figures may be missing.'}
      </p>
      {status === 'locked' ? (
        <Button onClick={() => void unlock(id, message ?? '')}>Enter password</Button>
      ) : (
        <Button onClick={() => analyseAgain([id])}>{status === 'cancelled' ? 'Resume' : 'Try again'}</Button>
      )}
    </div>
  );
}
