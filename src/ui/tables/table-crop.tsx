import { grow, height, mapBox, TURNS, width } from '../../core/geometry.ts';
import type { Table } from '../../record/table.ts';
import { useBlobUrl } from '../controls/hooks.ts';
import { usePage } from '../figure/use-page.ts';
import { hrefOf } from '../state/route.ts';

/** In points, the paper shown round a table. */
const MARGIN = 1.5;
/** In pixels per point, the most that a narrow table is enlarged. */
const MAX_ZOOM = 2.2;

/** One part of a table as it is printed, upright. */
export function TableCrop({ documentId, part }: { documentId: string; part: Table['continued'][number] }) {
  const result = usePage(documentId, part.page);
  const page = result && 'rendered' in result ? result.rendered : undefined;
  const url = useBlobUrl(page?.image);
  const view = mapBox(TURNS[part.rotation], grow(part.box, MARGIN));
  return (
    <figure className="table-crop" style={{ maxWidth: MAX_ZOOM * width(view) }}>
      {result && 'failure' in result ? (
        <p role="alert">This page could not be drawn. {result.failure}</p>
      ) : (
        <svg
          role="img"
          aria-label={`The table as printed on page ${part.page}`}
          viewBox={[view[0], view[1], width(view), height(view)].join(' ')}
        >
          {page && <image href={url} width={page.width} height={page.height} transform={`rotate(${part.rotation})`} />}
        </svg>
      )}
      <figcaption>
        <a className="hint" href={hrefOf({ doc: documentId, page: String(part.page) })}>
          Page {part.page}
        </a>
      </figcaption>
    </figure>
  );
}
