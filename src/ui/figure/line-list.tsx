import { Copy, Trash2 } from 'lucide-react';
import type { TextLine } from '../../record/schema.ts';
import { hitQuads, type Query } from '../../library/search/query.ts';
import type { StoredFigure } from '../../library/storage/rows.ts';
import { lineEdit, removal } from '../../record/corrections.ts';
import { IconButton } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { correct } from '../state/correcting.ts';
import { copyText } from '../state/exporting.ts';
import { useStore, useStorePart } from '../state/store.ts';
import { isUnsureLine, percent } from '../wording.ts';
import { bringIntoView, correcting, pointed, pointing, type Choosing, type Part } from './focus.ts';
import { Section } from './section.tsx';

export function LineList({ stored, query, ...choosing }: Choosing & { stored: StoredFigure; query: Query }) {
  const lines = stored.figure.text;
  const unsure = lines.filter(isUnsureLine).length;
  const aside = lines.length > 0 && (
    <>
      {unsure > 0 && <span className="hint unsure-key">{unsure} unsure</span>}
      <IconButton
        icon={Copy}
        label="Copy all the text"
        onClick={() => copyText(lines.map(({ text }) => text).join('\n'))}
      />
    </>
  );
  return (
    <Section name="Text" tally={lines.length} aside={aside}>
      {!lines.length && (
        <p className="hint">
          {stored.results.text?.made ? 'No text was found in this figure.' : 'The figure has not been read.'}
        </p>
      )}
      <ul className="line-list">
        {lines.map((line) => (
          <LineItem key={line.id} part={line.id} {...{ stored, line, query, ...choosing }} />
        ))}
      </ul>
    </Section>
  );
}

function LineItem({
  stored,
  line,
  part,
  query,
  chosen,
  choose,
}: Choosing & { stored: StoredFigure; line: TextLine; part: Part; query: Query }) {
  const isLit = useStorePart(pointed, (at) => at === part);
  const isCorrecting = useStore(correcting);
  const isChosen = chosen === part;
  const { text } = line;
  if (isChosen && isCorrecting) {
    return (
      <li className="line-fields" ref={bringIntoView}>
        <CommitField
          autoFocus={Boolean(document.activeElement?.closest('.line-list'))}
          label="Reading"
          value={text}
          onCommit={(text) => void correct(stored, lineEdit(line, { text: text.trim().replace(/\s+/g, ' ') }))}
        />
        <IconButton
          icon={Trash2}
          label="Delete the text"
          onClick={() => void correct(stored, removal(lineEdit(line)))}
        />
      </li>
    );
  }
  return (
    <li ref={isChosen ? bringIntoView : undefined}>
      <button
        className="line"
        title={originOf(line)}
        aria-pressed={isChosen}
        data-lit={isLit}
        data-unsure={isUnsureLine(line)}
        data-corrected={Boolean(line.edited)}
        data-hit={hitQuads(line, query).length > 0}
        onClick={() => choose(isChosen ? null : part)}
        {...pointing(part)}
      >
        {text || <em>not read</em>}
      </button>
    </li>
  );
}

function originOf(line: TextLine): string {
  if (line.edited?.includes('text')) return 'Corrected';
  if (line.source === 'pdf') return "The PDF's own text";
  return `${isUnsureLine(line) ? 'Unsure: read' : 'Read'} with ${percent(line.confidence)} confidence`;
}
