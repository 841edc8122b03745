import { useState } from 'react';
import { count } from '../../core/count.ts';
import { FORMAT_KEYS, type FormatKey } from '../../export/format-keys.ts';
import type { Excerpt } from '../../library/excerpts.ts';
import type { Hit } from '../../library/search/search.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { exportExcerpt } from '../state/exporting.ts';
import { documents, findDocument } from '../state/library-client.ts';
import { figurePath } from '../state/route.ts';
import { keyOf, selection } from '../state/selection.ts';

const FORMAT_WORDS: Record<FormatKey, [name: string, holds: string]> = {
  zip: ['ZIP', 'Figure, panel and tile crops, heatmaps and the JSON'],
  json: ['JSON', 'The full record'],
  csv: ['CSV', 'A row for each panel, for spreadsheets'],
  data: ['Chart values', 'A row for each point of each chart, as CSV'],
  coco: ['COCO', 'Panels and text regions, for training models'],
  pdffigures2: ['PDFFigures 2.0', 'For scripts written for its JSON'],
  xlsx: ['Excel', 'The tables, a sheet for each'],
  dataset: ['Data set', "Panel pictures and metadata, for Hugging Face's imagefolder"],
  markdown: ['Markdown', 'Pictures with captions and credits, for notes'],
  bibtex: ['BibTeX', "The papers' citations"],
  csl: ['CSL-JSON', 'The same, for Zotero and Pandoc'],
};

interface Props {
  document?: StoredDocument;
  /** Only when a search or filter is on. */
  results?: Hit[];
  /** The cards on screen. A selection that reaches beyond them is not the default. */
  shown?: Hit[];
  /** Takes the place of the ticked figures. */
  selected?: () => Hit[];
  /** Whether the user has asked for panels, and so most likely wants only those. */
  narrowed?: boolean;
}

interface Scope {
  name: string;
  size: string;
  /** Of the file's name. */
  stem: string;
  excerpt: Excerpt;
}

export function ExportButton(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Export…</Button>
      {open && <ExportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ExportDialog({ onClose, ...props }: Props & { onClose: () => void }) {
  const scopes = scopesOf(props);
  const [chosen, setChosen] = useState(scopes[0].name);
  const { excerpt, stem } = scopes.find(({ name }) => name === chosen) ?? scopes[0];
  const unfinished =
    'documentIds' in excerpt ? excerpt.documentIds.filter((id) => findDocument(id)?.status !== 'done').length : 0;
  const finish = (fields: FormData | null) => {
    onClose();
    if (!fields) return;
    const widen = 'hits' in excerpt && !fields.has('narrow');
    exportExcerpt(
      fields.get('format') as FormatKey,
      widen ? { hits: excerpt.hits.map((hit) => ({ ...hit, panels: null })) } : excerpt,
      stem,
    );
  };
  return (
    <Dialog title="Export" accept="Export" cannotAccept={'hits' in excerpt && !excerpt.hits.length} onClose={finish}>
      <fieldset>
        <legend className="eyebrow">What</legend>
        {scopes.map(({ name, size }) => (
          <label key={name} className="choice">
            <input type="radio" name="scope" checked={name === chosen} onChange={() => setChosen(name)} />
            {name} <span className="hint">{size}</span>
          </label>
        ))}
        {unfinished > 0 && (
          <p className="hint" role="status">
            {count(unfinished, 'document')} could not be analysed or had not finished, so figures may be missing.
          </p>
        )}
        {'hits' in excerpt && excerpt.hits.some(({ panels }) => panels) && (
          <label className="choice apart">
            <input type="checkbox" name="narrow" defaultChecked={props.narrowed} />
            Only the matching panels
          </label>
        )}
      </fieldset>
      <fieldset>
        <legend className="eyebrow">Format</legend>
        {FORMAT_KEYS.filter((key) => key !== 'xlsx' || 'documentIds' in excerpt).map((key) => (
          <label key={key} className="choice">
            <input type="radio" name="format" value={key} defaultChecked={key === 'zip'} />
            {FORMAT_WORDS[key][0]} <span className="hint">{FORMAT_WORDS[key][1]}</span>
          </label>
        ))}
      </fieldset>
    </Dialog>
  );
}

/** The narrowest first. */
function scopesOf({ document, results, shown, selected }: Props): Scope[] {
  const ofHits = (name: string, stem: string, hits: Hit[]): Scope[] => {
    const size = count(new Set(hits.map(figurePath)).size, 'figure');
    return [{ name, stem, size, excerpt: { hits } }];
  };
  const documentIds = (documents.get() ?? []).map(({ id }) => id);
  const ticked = selected?.() ?? [...selection.get().values()];
  const ofTicked = ticked.length ? ofHits('Selection', 'figlens-selection', ticked) : [];
  const inSight = shown && new Set(shown.map(keyOf));
  const isHidden = inSight && ticked.some((hit) => !inSight.has(keyOf(hit)));
  return [
    ...(isHidden ? [] : ofTicked),
    ...(results ? ofHits('Search results', 'figlens-results', results) : []),
    ...(document
      ? [{ name: 'This document', size: document.name, stem: document.name, excerpt: { documentIds: [document.id] } }]
      : []),
    {
      name: 'Whole library',
      size: count(documentIds.length, 'document'),
      stem: 'figlens-library',
      excerpt: { documentIds },
    },
    ...(isHidden ? ofTicked : []),
  ];
}
