import { lazy, Suspense, useEffect, useRef } from 'react';
import { downloaded } from '../../core/errors.ts';
import type { Route } from '../state/route.ts';

/** None is part of the main path, so each is fetched when it is first opened. */
const MapView = lazy(() => downloaded(import('../map/map-view.tsx')));
const TeachView = lazy(() => downloaded(import('../teach/teach-view.tsx')));
const DuplicatesView = lazy(() => downloaded(import('../duplicates/duplicates-view.tsx')));

/** The chosen tool. It waits out of sight behind a figure that it opened, and so keeps its state. */
export function Tools({ at }: { at: Route }) {
  const View = at.view === 'map' ? MapView : at.view === 'duplicates' ? DuplicatesView : TeachView;
  const isHidden = Boolean(at.figure);
  const lastFocused = useRef<HTMLElement>(null);
  useEffect(() => void (isHidden || lastFocused.current?.focus()), [isHidden]);
  return (
    <div className="tool-view" hidden={isHidden} onFocus={({ target }) => (lastFocused.current = target)}>
      <Suspense>
        <View at={at} />
      </Suspense>
    </div>
  );
}
