import { lazy, Suspense } from 'react';
import { downloaded } from '../../core/errors';
import type { Route } from '../state/route';

/** Neither is part of the main path, so each is fetched when it is first opened. */
const MapView = lazy(() => downloaded(import('../map/map-view')));
const TeachView = lazy(() => downloaded(import('../teach/teach-view')));

/** The map or the teaching view. It waits out of sight behind a figure that it opened, and so keeps its state. */
export function Tools({ at }: { at: Route }) {
  const View = at.view === 'map' ? MapView : TeachView;
  return (
    <div className="tool-view" hidden={Boolean(at.figure)}>
      <Suspense>
        <View at={at} />
      </Suspense>
    </div>
  );
}
