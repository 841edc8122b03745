import { useState } from 'react';
import type { Mention } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { useOutline } from '../state/library-client.ts';
import { figurePath, go, hrefOf, type Route } from '../state/route.ts';
import { PageStage } from './page-stage.tsx';

/** A document page by page, beside a list of its figures and where they are cited. */
export function PagesView({ at, document }: { at: Route; document: StoredDocument }) {
  const figures = useOutline(document.id);
  const [mention, setMention] = useState<Mention>();
  const show = (shown: Mention) => {
    setMention(structuredClone(shown));
    go({ ...at, page: String(shown.page) });
  };
  return (
    <div className="bench ruled">
      <PageStage at={at} document={document} mention={mention} />
      <aside className="inspector narrow" aria-label="Figures of the document">
        {figures.map((figure) => (
          <section key={figure.id} className="section" data-here={String(figure.page) === at.page}>
            <div className="row">
              <h2>
                <a href={hrefOf({ ...at, page: String(figure.page) })}>{figureTitle(figure)}</a>
              </h2>
              <span className="hint">page {figure.page}</span>
              <div className="row end">
                <a
                  href={hrefOf({ ...at, page: undefined, figure: figurePath(figure) })}
                  aria-label={`Open ${figureTitle(figure)}`}
                >
                  Open
                </a>
              </div>
            </div>
            {figure.caption && <p className="excerpt">{figure.caption.text}</p>}
            {figure.mentions.some(({ page }) => page !== null) && (
              <div className="row tight">
                <span className="hint">Cited on</span>
                {figure.mentions.map((cited, index) => (
                  <button
                    key={index}
                    className="line"
                    title={cited.text}
                    aria-pressed={cited.page === mention?.page && String(cited.box) === String(mention.box)}
                    onClick={() => show(cited)}
                  >
                    p. {cited.page}
                  </button>
                ))}
              </div>
            )}
          </section>
        ))}
      </aside>
    </div>
  );
}
