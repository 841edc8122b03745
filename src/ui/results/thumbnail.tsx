import { grow, height, invert, mapBox, width, type Box } from '../../core/geometry';
import type { Panel } from '../../core/record';
import type { Query } from '../../library/query';
import { useBlobUrl } from '../controls/hooks';
import { HitMarks } from '../stage/hit-marks';
import { rectOf } from '../stage/shapes';
import type { LoadedFigure } from '../state/library-client';

interface Props {
  loaded: LoadedFigure;
  query: Query;
  /** The panels to outline. */
  marked: Panel[];
  /** Shows this panel alone. */
  only?: Panel;
}

export function Thumbnail({ loaded: { stored, assets }, query, marked, only }: Props) {
  const url = useBlobUrl(only ? assets?.crop : assets?.thumbnail, stored.assetsId);
  if (!assets) return null;
  const toCrop = invert(assets.toRecord);
  const shown: Box = only ? mapBox(toCrop, only.box) : [0, 0, assets.width, assets.height];
  const standOff = Math.max(assets.width, assets.height) / 100;
  const viewBox = [shown[0], shown[1], width(shown), height(shown)].join(' ');
  return (
    <svg viewBox={viewBox} aria-hidden>
      {/* The inner frame clips the picture to what is shown. */}
      <svg {...rectOf(shown)} viewBox={viewBox}>
        <image href={url} width={assets.width} height={assets.height} preserveAspectRatio="none" />
      </svg>
      {!only &&
        marked.map(({ box }, index) => (
          <rect key={index} className="outline" {...rectOf(grow(mapBox(toCrop, box), standOff))} />
        ))}
      <HitMarks lines={stored.figure.text} query={query} toCrop={toCrop} />
    </svg>
  );
}
