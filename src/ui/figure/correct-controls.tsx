import { PencilLine, Redo2, Undo2 } from 'lucide-react';
import { Spinner } from '../controls/spinner.tsx';
import { Button, IconButton } from '../controls/button.tsx';
import { steps, travel } from '../state/correcting.ts';
import { recomputing } from '../state/recomputing.ts';
import { useStore } from '../state/store.ts';
import { correcting } from './focus.ts';

export function UndoControls({ always }: { always?: boolean }) {
  const { undo, redo } = useStore(steps);
  return (
    (always || undo.length + redo.length > 0) && (
      <>
        <IconButton icon={Undo2} label="Undo" disabled={!undo.length} onClick={() => void travel('undo')} />
        <IconButton icon={Redo2} label="Redo" disabled={!redo.length} onClick={() => void travel('redo')} />
      </>
    )
  );
}

export function CorrectControls() {
  const isOn = useStore(correcting);
  const isBusy = useStore(recomputing);
  return (
    <div className="row end">
      <span className="hint row" role="status">
        {isBusy && (
          <>
            <Spinner />
            <span className="wide-only">Updating…</span>
          </>
        )}
      </span>
      <UndoControls always={isOn} />
      <Button icon={PencilLine} aria-pressed={isOn} onClick={() => correcting.set(!isOn)}>
        Correct
      </Button>
    </div>
  );
}
