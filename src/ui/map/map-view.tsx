import { Lasso, RefreshCw } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { count } from '../../core/count.ts';
import type { MappedPanel } from '../../library/map/mapped-panels.ts';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { Working } from '../controls/working.tsx';
import { correctionsStored } from '../state/correcting.ts';
import { library, useLibrary } from '../state/library-client.ts';
import type { Route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import '../styles/map.css';
import { colourOf } from './colours.ts';
import { layOut, layout, type Layout } from './layout.ts';
import { MapInspector } from './map-inspector.tsx';
import { MapSelection } from './map-selection.tsx';
import { MapStage, type Picking } from './map-stage.tsx';
import { byClass, spotsOf } from './spots.ts';

export default function MapView({ at }: { at: Route }) {
  const state = useStore(layout);
  const isLaidOut = state !== null && 'panels' in state;
  // The answer is large, so it is not asked for after each of the many writes of a renewal or a relabelling.
  const panels = useLibrary(
    String(isLaidOut),
    () => correctionsStored().then(() => library.mappedPanels()),
    () => isLaidOut,
  );
  const isKnown = panels !== undefined;
  const onOpened = useEffectEvent(() => {
    const isUsable =
      state && ('progress' in state || ('panels' in state && spotsOf(state, panels!).length === panels!.length));
    if (!isUsable) void layOut();
  });
  useEffect(() => void (isKnown && onOpened()), [isKnown]);
  if (isLaidOut && panels) return <LaidOut at={at} layout={state} panels={panels} />;
  return (
    <>
      <div className="heading">
        <div className="row">
          <h1>Map</h1>
        </div>
      </div>
      {state && 'failure' in state ? (
        <div className="empty" role="alert">
          <p>{state.failure}</p>
          <Button onClick={() => void layOut()}>Try again</Button>
        </div>
      ) : (
        <Working label="Laying out the map" share={state && 'progress' in state ? state.progress : undefined} />
      )}
    </>
  );
}

function LaidOut({ at, layout, panels }: { at: Route; layout: Layout; panels: MappedPanel[] }) {
  const [lasso, setLasso] = useState(false);
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  const [currentIndex, setCurrentIndex] = useState<number>();
  const { spots, classes } = useMemo(() => {
    const spots = spotsOf(layout, panels);
    const classes = byClass(spots);
    for (const [label] of classes) colourOf(label);
    return { spots, classes };
  }, [layout, panels]);
  const selected = useMemo(() => spots.filter(({ index }) => chosen.has(index)), [spots, chosen]);
  const clear = () => {
    setChosen(new Set());
    // The bar that had the focus goes with the selection.
    setTimeout(() => document.querySelector<HTMLElement>('.map .stage-frame')?.focus());
  };
  useShortcuts({ Escape: at.figure ? undefined : clear });

  const picking: Picking = {
    spots,
    selected,
    select(some, on) {
      const next = new Set(chosen);
      for (const { index } of some) next[on ? 'add' : 'delete'](index);
      setChosen(next);
    },
    current: spots.find(({ index }) => index === currentIndex),
    setCurrent: (spot) => setCurrentIndex(spot?.index),
  };
  const missing = panels.length - spots.length;
  return (
    <>
      <div className="heading">
        <div className="row">
          <h1>Map</h1>
          <span className="hint">{count(spots.length, 'panel')}</span>
          <div className="row end">
            {missing > 0 && (
              <Button icon={RefreshCw} onClick={() => void layOut()}>
                Add {count(missing, 'new panel')}
              </Button>
            )}
            <Button icon={Lasso} aria-pressed={lasso} disabled={!spots.length} onClick={() => setLasso(!lasso)}>
              Lasso
            </Button>
          </div>
        </div>
      </div>
      {spots.length ? (
        <div className="bench ruled">
          <div className="viewer map">
            <MapStage at={at} layout={layout} lasso={lasso} {...picking} />
            <div className="map-foot">{selected.length > 0 && <MapSelection selected={selected} clear={clear} />}</div>
          </div>
          <MapInspector at={at} classes={classes} {...picking} />
        </div>
      ) : (
        <div className="empty">
          <h2>No panels on the map yet</h2>
        </div>
      )}
    </>
  );
}
