import { useId } from 'react';
import type { StoredAssets } from '../../library/storage/rows.ts';
import { useBlobUrl } from '../controls/hooks.ts';
import { preferences } from '../state/preferences.ts';
import { useStore } from '../state/store.ts';

/** From violet through red to yellow. It grows lighter all the way, so it reads without colour vision too. */
const RAMP = { red: '0.2 0.5 0.8 0.97 0.99', green: '0.05 0.1 0.25 0.5 0.78', blue: '0.5 0.6 0.45 0.2 0.1' };
/** How sharply the overlay sets in at the threshold. */
const STEEPNESS = 24;

export function Heatmap({ assets }: { assets: StoredAssets }) {
  const { heatOpacity, heatThreshold } = useStore(preferences);
  const url = useBlobUrl(assets.heatmap, assets.id);
  const id = useId();
  return (
    <g className="heatmap" opacity={heatOpacity}>
      <filter id={id} x="0" y="0" width="1" height="1" colorInterpolationFilters="sRGB">
        <feColorMatrix
          values={`1 0 0 0 0  1 0 0 0 0  1 0 0 0 0  ${STEEPNESS} 0 0 0 ${1 - STEEPNESS * heatThreshold}`}
        />
        <feComponentTransfer>
          <feFuncR type="table" tableValues={RAMP.red} />
          <feFuncG type="table" tableValues={RAMP.green} />
          <feFuncB type="table" tableValues={RAMP.blue} />
        </feComponentTransfer>
      </filter>
      {url && (
        <image
          href={url}
          width={assets.width}
          height={assets.height}
          preserveAspectRatio="none"
          filter={`url(#${id})`}
        />
      )}
    </g>
  );
}
