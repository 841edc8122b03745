import { useState } from 'react';
import { nameOf, type ClassLabel } from '../../core/class-label';
import { count } from '../../core/count';
import { Button } from '../controls/button';
import { ClassDialog } from '../controls/class-dialog';
import { ExportButton } from '../results/export-dialog';
import { sweep } from '../state/correcting';
import { library } from '../state/library-client';
import { byClass, type Spot } from './spots';

export function MapSelection({ selected, clear }: { selected: Spot[]; clear: () => void }) {
  const [relabelling, setRelabelling] = useState(false);
  const relabel = (label: ClassLabel | null) => {
    setRelabelling(false);
    if (!label) return;
    const panels = selected.map(({ documentId, id, box }) => ({ documentId, id, box, label }));
    clear();
    void sweep(`Labelled ${count(panels.length, 'panel')} as ${nameOf(label)}`, () => library.setClasses(panels));
  };
  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      <strong role="status">{selected.length.toLocaleString('en')} selected</strong>
      <Button onClick={() => setRelabelling(true)}>Relabel…</Button>
      <ExportButton
        narrowed
        selected={() => selected.map(({ documentId, id, box }) => ({ documentId, id, panels: [box] }))}
      />
      <Button look="quiet" onClick={clear}>
        Clear
      </Button>
      {relabelling && <RelabelDialog selected={selected} onClose={relabel} />}
    </div>
  );
}

function RelabelDialog({ selected, onClose }: { selected: Spot[]; onClose: (label: ClassLabel | null) => void }) {
  const [[commonest]] = byClass(selected);
  const own = selected.filter(({ source }) => source === 'user').length;
  return (
    <ClassDialog title={`Relabel ${count(selected.length, 'panel')}`} present={commonest} onClose={onClose}>
      {own > 0 && <p className="hint">This replaces your own label on {count(own, 'panel')}.</p>}
    </ClassDialog>
  );
}
