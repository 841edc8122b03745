import { useState, type ReactNode } from 'react';
import { labelOf, partsOf, tidyName, type ClassLabel } from '../../record/class-label.ts';
import type { ClassCode } from '../../record/taxonomy.ts';
import { useNamedClasses } from '../state/library-client.ts';
import { ClassNameField } from './class-name-field.tsx';
import { ClassOptions } from './class-options.tsx';
import { Dialog } from './dialog.tsx';

export const NEW_CLASS = 'new';

interface Props {
  title: string;
  /** The class that the panels have now. A new class is offered under it. */
  present: ClassLabel | null;
  /** Starts with the fields of a new class. */
  naming?: boolean;
  onClose: (label: ClassLabel | null) => void;
  children?: ReactNode;
}

/** Chooses a class, or names a new one. */
export function ClassDialog({ title, present, naming, onClose, children }: Props) {
  const named = useNamedClasses(present);
  const [choice, setChoice] = useState(naming || !present ? NEW_CLASS : present);
  const finish = (fields: FormData | null) => {
    if (!fields || choice !== NEW_CLASS) return onClose(fields && (choice as ClassLabel));
    const typed = labelOf({
      code: fields.get('parent') as ClassCode,
      subclass: tidyName(fields.get('name') as string),
    });
    // The panels' own class, typed anew, changes its letter case.
    onClose(named.find((other) => other !== present && other.toLowerCase() === typed.toLowerCase()) ?? typed);
  };
  return (
    <Dialog title={title} accept="Relabel" onClose={finish}>
      <div className="fields">
        {!naming && (
          <label>
            Class
            <select value={choice} onChange={({ target }) => setChoice(target.value)}>
              <option value={NEW_CLASS}>New class…</option>
              <ClassOptions named={named} />
            </select>
          </label>
        )}
        {choice === NEW_CLASS && (
          <>
            <ClassNameField />
            <label>
              A kind of
              <select name="parent" defaultValue={partsOf(present ?? 'GFIG').code}>
                <ClassOptions />
              </select>
            </label>
            <p className="hint">Its panels also count as that class, in filters and exports.</p>
          </>
        )}
        {children}
      </div>
    </Dialog>
  );
}
