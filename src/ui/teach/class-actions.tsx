import { PencilLine, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { labelOf, nameOf, partsOf, tidyName, type ClassLabel } from '../../record/class-label.ts';
import { IconButton } from '../controls/button.tsx';
import { ClassNameField } from '../controls/class-name-field.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { changeMany } from '../state/correcting.ts';
import { library, useNamedClasses } from '../state/library-client.ts';

/** Renames or removes a class that a user has named, here or in an imported lesson. */
export function ClassActions({ label }: { label: ClassLabel }) {
  const [renaming, setRenaming] = useState(false);
  const others = useNamedClasses().filter((other) => other !== label);
  const name = nameOf(label);
  const replace = (to: ClassLabel | null, title: string) =>
    void changeMany(
      () => library.replaceClass(label, to),
      () => title,
    );
  const rename = (fields: FormData | null) => {
    setRenaming(false);
    const subclass = tidyName((fields?.get('name') as string | undefined) ?? name);
    if (subclass !== name) replace(labelOf({ ...partsOf(label), subclass }), `Renamed ${name} to ${subclass}`);
  };
  return (
    <>
      <IconButton icon={PencilLine} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => replace(null, `Removed the class ${name}`)} />
      {renaming && (
        <Dialog title={`Rename ${name}`} accept="Rename" onClose={rename}>
          <div className="fields">
            <ClassNameField value={name} taken={others.map(nameOf)} />
          </div>
        </Dialog>
      )}
    </>
  );
}
