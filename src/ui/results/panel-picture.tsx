import type { PanelRef } from '../../library/storage/rows.ts';
import { figureTitle } from '../../record/titles.ts';
import { Thumbnail } from './thumbnail.tsx';
import { useDocumentName, useFigure } from '../state/library-client.ts';
import { figurePath, hrefOf, type Route } from '../state/route.ts';

/** One panel, with a link to its figure. */
export function PanelPicture({ at, panel }: { at: Route; panel: PanelRef }) {
  const loaded = useFigure(panel);
  const documentName = useDocumentName(panel.documentId);
  const only = loaded?.stored.figure.panels.find(({ id }) => id === panel.panel);
  return (
    <>
      <div className="plate">{loaded && only && <Thumbnail loaded={loaded} query={[]} marked={[]} only={only} />}</div>
      <div className="panel-source">
        {loaded && only && (
          <a href={hrefOf({ ...at, figure: figurePath(panel) })}>
            {figureTitle(loaded.stored.figure)} {only.label}
          </a>
        )}
        <span className="hint" title={documentName}>
          {documentName}
        </span>
      </div>
    </>
  );
}
