import { useEffect, useId, useRef, type ReactNode } from 'react';
import { Button } from './button.tsx';

interface Props {
  title: string;
  /** The name of the button that accepts. */
  accept: string;
  cannotAccept?: boolean;
  /** Given the form's fields, or null when the user backs out. */
  onClose: (fields: FormData | null) => void;
  children: ReactNode;
}

export function Dialog({ title, accept, cannotAccept, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  const finish = () => onClose(dialog.current?.returnValue && form.current ? new FormData(form.current) : null);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={finish}>
      <form ref={form} method="dialog">
        <h2 id={titleId}>{title}</h2>
        {children}
        <div className="row end">
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button type="submit" value="accept" look="primary" disabled={cannotAccept}>
            {accept}
          </Button>
        </div>
      </form>
    </dialog>
  );
}
