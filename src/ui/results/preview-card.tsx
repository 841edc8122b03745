import { figureTitle } from '../../record/titles.ts';
import type { Preview } from '../../engine/types.ts';
import { useBlobUrl } from '../controls/hooks.ts';
import { CARD } from './figure-grid.tsx';

const AS_IN_THE_GRID = {
  display: 'grid',
  gridTemplateColumns: `repeat(auto-fill, minmax(min(100%, ${CARD.minWidth}px), 1fr))`,
  gap: CARD.gap,
};

/** Stands where the figure's own card will, once the figure is analysed. */
export function PreviewCard({ preview: { figure, thumbnail } }: { preview: Preview }) {
  const url = useBlobUrl(thumbnail);
  return (
    <div className="grid">
      <div style={AS_IN_THE_GRID}>
        <div className="card" aria-busy>
          <div className="plate" style={{ aspectRatio: 1 / CARD.plateShape, flex: 'none' }}>
            <svg aria-hidden>
              <image href={url} width="100%" height="100%" />
            </svg>
          </div>
          <div className="card-text">
            <div className="card-title">
              <h2>{figureTitle(figure)}</h2>
              <span className="hint">page {figure.page}</span>
            </div>
            <p className="excerpt">{figure.caption?.text ?? <em>No caption</em>}</p>
            <span className="hint">Analysing…</span>
          </div>
        </div>
      </div>
    </div>
  );
}
