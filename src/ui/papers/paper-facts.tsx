import { Files, PencilLine } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { shortCitation } from '../../record/paper.ts';
import { IconButton } from '../controls/button.tsx';
import { documents } from '../state/library-client.ts';
import { hrefOf } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { twinsOf } from './naming.ts';

const FactsDialog = lazy(() => import('./facts-dialog.tsx'));

/** The line under a paper's title, and a word on any other file of the same paper. */
export function PaperFacts({ document }: { document: StoredDocument }) {
  const [isCorrecting, setCorrecting] = useState(false);
  const twins = twinsOf(document, useStore(documents) ?? []);
  if (!document.head) return null;
  const { source } = document.head;
  const facts = [
    shortCitation(source) ?? source.year,
    source.journal,
    source.doi,
    source.licence ?? 'No licence stated',
    source.title && document.name,
  ];
  return (
    <>
      <div className="row tight paper-facts">
        <p className="hint" title={source.authors?.join(', ')}>
          {facts.filter(Boolean).join(' · ')}
        </p>
        <IconButton icon={PencilLine} label="Correct the paper’s details" onClick={() => setCorrecting(true)} />
      </div>
      {twins.length > 0 && (
        <div className="banner inset" role="status">
          <Files />
          <p>
            The library also holds this paper as{' '}
            {twins.map(({ id, name }, i) => (
              <span key={id}>
                {i > 0 && ', '}
                <a href={hrefOf({ doc: id })}>{name}</a>
              </span>
            ))}
            .
          </p>
        </div>
      )}
      <Suspense>
        {isCorrecting && <FactsDialog documentId={document.id} facts={source} onClose={() => setCorrecting(false)} />}
      </Suspense>
    </>
  );
}
