import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useState } from 'react';
import type { Hit } from '../../library/search/search.ts';
import { useSize } from '../controls/hooks.ts';
import type { Lights } from '../controls/marked.tsx';
import { hrefOf, type Route } from '../state/route.ts';
import { keyOf } from '../state/selection.ts';
import { FigureCard } from './figure-card.tsx';

/** In pixels. A card is a plate for the picture above a fixed height of text. */
export const CARD = { minWidth: 290, plateShape: 0.74, textHeight: 112, gap: 20 };

/** By address, so that coming back from a figure returns to the same place. */
const scrollOffsets = new Map<string, number>();

/** Only the cards in view exist, so a library of any size scrolls alike. */
export function FigureGrid({ at, hits, lights }: { at: Route; hits: Hit[]; lights: Lights }) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const { width } = useSize(scroller);
  const address = hrefOf(at);
  const columns = Math.max(1, Math.floor((width + CARD.gap) / (CARD.minWidth + CARD.gap)));
  const cardWidth = (width + CARD.gap) / columns - CARD.gap;
  const cardHeight = Math.round(cardWidth * CARD.plateShape) + CARD.textHeight;
  const rows = useVirtualizer({
    count: width ? Math.ceil(hits.length / columns) : 0,
    getScrollElement: () => scroller,
    estimateSize: () => cardHeight + CARD.gap,
    overscan: 2,
  });
  useLayoutEffect(() => rows.measure(), [rows, cardHeight]);
  const isLaidOut = width > 0;
  useLayoutEffect(() => {
    if (isLaidOut) scroller?.scrollTo({ top: scrollOffsets.get(address) ?? 0 });
  }, [scroller, address, isLaidOut]);

  return (
    <div
      className="grid"
      ref={setScroller}
      onScroll={({ currentTarget }) => scrollOffsets.set(address, currentTarget.scrollTop)}
    >
      <ul aria-label="Figures" style={{ height: Math.ceil(hits.length / columns) * (cardHeight + CARD.gap) }}>
        {rows.getVirtualItems().flatMap(({ index: row }) =>
          hits.slice(row * columns, (row + 1) * columns).map((hit, column) => (
            <li
              key={keyOf(hit)}
              aria-setsize={hits.length}
              aria-posinset={row * columns + column + 1}
              style={{
                left: column * (cardWidth + CARD.gap),
                top: row * (cardHeight + CARD.gap),
                width: cardWidth,
                height: cardHeight,
              }}
            >
              <FigureCard at={at} hit={hit} lights={lights} />
            </li>
          )),
        )}
      </ul>
    </div>
  );
}
