import { Files } from 'lucide-react';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { shortCitation } from '../../record/paper.ts';
import { paperTitle, twinsOf } from './naming.ts';

/** A document in the library's list: its title, over its authors and its file. */
export function PaperLabel({ document, all }: { document: StoredDocument; all: StoredDocument[] }) {
  const facts = document.head?.source;
  const more = [shortCitation(facts ?? {}), facts?.title && document.name].filter(Boolean).join(' · ');
  return (
    <>
      <span className="paper">
        <span className="name">{paperTitle(document)}</span>
        {more && <small className="hint">{more}</small>}
      </span>
      {twinsOf(document, all).length > 0 && <Files className="twin" role="img" aria-label="in the library twice" />}
    </>
  );
}
