import { ChevronLeft, ChevronRight, SquareDashed } from 'lucide-react';
import { useState } from 'react';
import { boundsOf, grow, intersection, quadOf, type Box } from '../../core/geometry.ts';
import type { Mention } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { roundBox } from '../../record/coordinates.ts';
import { figureEdit } from '../../record/corrections.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { useBlobUrl, useShortcuts } from '../controls/hooks.ts';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { ShapeEditor } from '../stage/shape-editor.tsx';
import { rectOf } from '../stage/shapes.ts';
import { Stage } from '../stage/stage.tsx';
import { Tag } from '../stage/tag.tsx';
import { correct, deleteFigure, drawFigure } from '../state/correcting.ts';
import { useOutline } from '../state/library-client.ts';
import { figurePath, go, type Route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { correcting } from './focus.ts';
import { usePage } from './use-page.ts';

interface Props {
  at: Route;
  document: StoredDocument;
  /** The figure that is open. */
  chosenId?: string;
  /** The mention that the user has jumped to. */
  mention?: Mention;
}

/** A page of the document, with the boxes of its figures, captions and mentions. */
export function PageStage({ at, document: { id: documentId, head }, chosenId, mention }: Props) {
  const last = head?.source.pageCount;
  const clamp = (page: number) => Math.min(Math.max(Math.trunc(page) || 1, 1), last ?? Infinity);
  const wanted = clamp(Number(at.page));
  const turnTo = (page: number) => go({ ...at, page: String(clamp(page)) }, 'replace');
  useShortcuts({ ArrowLeft: () => turnTo(wanted - 1), ArrowRight: () => turnTo(wanted + 1) });

  const result = usePage(documentId, wanted);
  const rendered = result && 'rendered' in result ? result.rendered : undefined;
  const url = useBlobUrl(rendered?.image);
  const figures = useOutline(documentId);
  const isCorrecting = useStore(correcting);
  const [isDrawing, setDrawing] = useState(false);
  useShortcuts({ Escape: isDrawing ? () => setDrawing(false) : undefined }, { first: true });

  const page = result?.page ?? wanted;
  const here = <T extends { page: number | null } | null | undefined>(part: T): part is T & { box: Box } =>
    part?.page === page;
  const chosen = figures.find(({ id }) => id === chosenId);
  const within: Box = [0, 0, rendered?.width ?? 0, rendered?.height ?? 0];
  const open = (id: string | null | undefined) => id && go({ ...at, figure: figurePath({ documentId, id }) });
  const draw = async (box: Box) => {
    setDrawing(false);
    correcting.set(true);
    open((await drawFigure(documentId, page, roundBox(box)))?.id);
  };

  return (
    <div className="viewer">
      <div className="toolbar">
        <div className="row stepper">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={wanted === 1}
            onClick={() => turnTo(wanted - 1)}
          />
          <CommitField
            label="Page"
            value={String(wanted)}
            onCommit={(typed) => {
              turnTo(Number(typed));
              return String(clamp(Number(typed)));
            }}
          />
          {last && <span className="hint">of {last}</span>}
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={wanted === last}
            onClick={() => turnTo(wanted + 1)}
          />
        </div>
        <Button look="quiet" icon={SquareDashed} aria-pressed={isDrawing} onClick={() => setDrawing(!isDrawing)}>
          Draw a missed figure
        </Button>
      </div>
      {!result && (
        <div className="empty late">
          <ProgressBar label="Drawing the page" />
        </div>
      )}
      {result && 'failure' in result && (
        <div className="empty" role="alert">
          <p>
            Page {page} could not be shown. {result.failure}
          </p>
        </div>
      )}
      {rendered && (
        <Stage
          key={`${page} ${String(mention?.box)}`}
          spotlight={here(mention) ? mention.box : undefined}
          label={`Page ${page}`}
          size={rendered}
          onDraw={isDrawing ? (box) => void draw(box) : undefined}
          onTap={(target) => open(target.getAttribute('data-figure'))}
        >
          <image href={url} width={rendered.width} height={rendered.height} />
          {figures.map(({ id, caption, mentions, ...figure }) => (
            <g key={id}>
              {here(caption) && <rect className="caption-box" {...rectOf(grow(caption.box, 1))} />}
              {here(figure) && (
                <>
                  <rect className="outline" data-figure={id} data-lit={id === chosenId} {...rectOf(figure.box)} />
                  <Tag at={[figure.box[0], figure.box[1]]} kind="of-panel">
                    {figureTitle(figure)}
                  </Tag>
                </>
              )}
              {mentions.filter(here).map(({ box }, index) => (
                <rect key={index} className="region" data-figure={id} {...rectOf(grow(box, 1))} />
              ))}
            </g>
          ))}
          {here(mention) && (
            <>
              <rect className="hit" {...rectOf(grow(mention.box, 2))} />
              <Tag at={[mention.box[0] - 2, mention.box[1] - 2]} kind="of-line">
                Mention
              </Tag>
            </>
          )}
          {isCorrecting && here(chosen) && (
            <ShapeEditor
              label="The figure's box"
              quad={quadOf(chosen.box)}
              within={within}
              onDelete={() => void deleteFigure(chosen)}
              onChange={(to) => correct(chosen, figureEdit({ box: roundBox(intersection(boundsOf(to), within)) }))}
            />
          )}
        </Stage>
      )}
    </div>
  );
}
