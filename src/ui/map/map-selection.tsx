import { useState } from 'react';
import { nameOf, type ClassLabel } from '../../record/class-label.ts';
import { count } from '../../core/count.ts';
import { Button } from '../controls/button.tsx';
import { ClassDialog } from '../controls/class-dialog.tsx';
import { ExportButton } from '../results/export-dialog.tsx';
import { changeMany } from '../state/correcting.ts';
import { library } from '../state/library-client.ts';
import { byClass, type Spot } from './spots.ts';

export function MapSelection({ selected, clear }: { selected: Spot[]; clear: () => void }) {
  const [relabelling, setRelabelling] = useState(false);
  const relabel = (label: ClassLabel | null) => {
    setRelabelling(false);
    if (!label) return;
    const panels = selected.map(({ documentId, id, panel, box }) => ({ documentId, id, panel, box, label }));
    clear();
    void changeMany(
      () => library.setClasses(panels),
      ({ labelled }) => `Labelled ${count(labelled, 'panel')} as ${nameOf(label)}`,
    );
  };
  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      <strong role="status">{selected.length.toLocaleString('en')} selected</strong>
      <Button onClick={() => setRelabelling(true)}>Relabel…</Button>
      <ExportButton
        narrowed
        selected={() => selected.map(({ documentId, id, panel }) => ({ documentId, id, panels: [panel] }))}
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
