import { grow, height, invert, mapBox, width, type Box } from '../../core/geometry.ts';
import type { Panel } from '../../record/schema.ts';
import type { Query } from '../../library/search/query.ts';
import { useBlobUrl } from '../controls/hooks.ts';
import { HitMarks } from '../stage/hit-marks.tsx';
import { rectOf } from '../stage/shapes.ts';
import type { LoadedFigure } from '../state/library-client.ts';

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
