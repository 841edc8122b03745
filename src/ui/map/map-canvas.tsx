import { proxy, transfer, type Remote } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { FigureRef } from '../../library/storage/rows.ts';
import type { Looks, Painter } from '../../library/map/painter.ts';
import type { Size, View } from '../stage/use-view.ts';
import { library } from '../state/library-client.ts';
import { report } from '../state/notices.ts';
import { startMapWorker, type Layout } from './layout.ts';

interface Props {
  layout: Layout;
  looks: Looks;
  /** Its scale is a cell's side. */
  view: View;
  frame: Size;
}

/** The thumbnails, which a worker draws. */
export function MapCanvas({ layout, looks, view: { scale, x, y }, frame: { width, height } }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [ready, setReady] = useState<{ painter: Remote<Painter> }>();
  useEffect(() => {
    // A canvas can be handed over only once, so each worker gets a new one.
    const canvas = document.createElement('canvas');
    holder.current?.replaceChildren(canvas);
    const surface = canvas.transferControlToOffscreen();
    const { service, failed, stop } = startMapWorker();
    const assetsOf = proxy(({ documentId, id }: FigureRef) => library.assets({ documentId, id }));
    Promise.race([service.painter(transfer(surface, [surface]), layout.panels, assetsOf), failed]).then(
      (painter) => setReady({ painter }),
      report('The map could not be drawn'),
    );
    return stop;
  }, [layout]);
  useEffect(() => void ready?.painter.setLooks(looks), [ready, looks]);
  useEffect(() => {
    const dense = (length: number) => length * devicePixelRatio;
    const size = { width: Math.ceil(dense(width)) || 1, height: Math.ceil(dense(height)) || 1 };
    void ready?.painter.setViewport({ ...size, side: dense(scale), x: dense(x), y: dense(y) });
  }, [ready, scale, x, y, width, height]);
  return <div ref={holder} className="map-canvas" />;
}
