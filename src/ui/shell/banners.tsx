import { TriangleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { count } from '../../core/count.ts';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { renewal } from '../state/renewing.ts';
import { Button } from '../controls/button.tsx';
import { engineState, retryEngine } from '../state/engine-client.ts';
import { saveLibrary } from '../state/housekeeping.ts';
import { warnOnLeaving } from '../state/leaving.ts';
import { documents, library, useLessonStanding, useLibrary } from '../state/library-client.ts';
import { useStore, useStorePart } from '../state/store.ts';
import { propose } from '../state/teaching.ts';

const RETRY_MS = 5000;

const STORAGE_TROUBLE = {
  full: 'Browser storage is full. You can go on working, but new work lasts only while this tab is open. Remove documents to make room.',
  unavailable: 'Browser storage is unavailable. You can go on working, but new work lasts only while this tab is open.',
};

/** Trouble that concerns the whole app, for as long as it lasts. */
export function Banners() {
  const engine = useStore(engineState);
  const trouble = useLibrary('trouble', () => library.trouble());
  const lesson = useLessonStanding();
  const renewing = useStore(renewal);
  const hasWork = useStorePart(documents, (all) => Boolean(all?.length));
  useEffect(() => (trouble && hasWork ? warnOnLeaving() : undefined), [trouble, hasWork]);
  useEffect(() => {
    // Nothing tells a page that there is room again.
    const timer = trouble === 'full' ? setInterval(() => void library.saveWhatIsHeld(), RETRY_MS) : undefined;
    return () => clearInterval(timer);
  }, [trouble]);
  return (
    <>
      {engine && 'failure' in engine && (
        <div className="banner" role="alert">
          <TriangleAlert />
          <p>Analysis has stopped. {engine.failure}</p>
          <Button onClick={retryEngine}>Try again</Button>
        </div>
      )}
      {renewing && (
        <div className="working renewal" role="status">
          <p>
            Renewing what an earlier Figlens found: {renewing.done} of {count(renewing.total, 'document')}. Your
            corrections stay.
          </p>
          <ProgressBar label="Renewal" share={renewing.done ? renewing.done / renewing.total : undefined} />
        </div>
      )}
      {lesson === 'outdated' && (
        <div className="banner" role="alert">
          <TriangleAlert />
          <p>
            What you taught was fitted to another classifier, so it is not applied to new papers. Its examples are safe.
          </p>
          <Button onClick={() => void propose()}>Learn again</Button>
        </div>
      )}
      {trouble && (
        <div className="banner" role="alert">
          <TriangleAlert />
          <p>{STORAGE_TROUBLE[trouble]}</p>
          {hasWork && <Button onClick={() => void library.saveWhatIsHeld()}>Try again</Button>}
          {hasWork && <Button onClick={saveLibrary}>Save to a file</Button>}
        </div>
      )}
    </>
  );
}
