import type { Hit } from '../../library/search/search.ts';
import { Button } from '../controls/button.tsx';
import { keyOf, selection, setSelected } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import { ExportButton } from './export-dialog.tsx';

export function SelectionBar({ hits }: { hits: Hit[] }) {
  const selected = useStore(selection);
  const { size } = selected;
  if (!size) return null;
  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      <strong>{size.toLocaleString('en')} selected</strong>
      {hits.some((hit) => !selected.has(keyOf(hit))) && (
        <Button look="quiet" onClick={() => setSelected(hits, true)}>
          Select all
        </Button>
      )}
      <ExportButton narrowed />
      <Button look="quiet" onClick={() => selection.set(new Map())}>
        Clear
      </Button>
    </div>
  );
}
