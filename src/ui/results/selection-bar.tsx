import { Button } from '../controls/button';
import { selection } from '../state/selection';
import { useStore } from '../state/store';
import { ExportButton } from './export-dialog';

export function SelectionBar() {
  const { size } = useStore(selection);
  if (!size) return null;
  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      <strong>{size.toLocaleString('en')} selected</strong>
      <ExportButton narrowed />
      <Button look="quiet" onClick={() => selection.set(new Map())}>
        Clear
      </Button>
    </div>
  );
}
