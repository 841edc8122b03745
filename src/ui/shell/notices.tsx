import { CircleAlert, X } from 'lucide-react';
import { Spinner } from '../controls/spinner.tsx';
import { Button, IconButton } from '../controls/button.tsx';
import { close, notices } from '../state/notices.ts';
import { useStore } from '../state/store.ts';

export function Notices() {
  const all = useStore(notices);
  const errors = all.filter(({ isError }) => isError);
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {errors.length > 2 && (
        <Button onClick={() => errors.forEach(({ id }) => close(id))}>Dismiss all {errors.length}</Button>
      )}
      {all.map(({ id, title, detail, isError, isBusy, action }) => (
        <div key={id} className="notice" role={isError ? 'alert' : undefined} data-busy={isBusy}>
          {isError && <CircleAlert className="error" />}
          {isBusy && <Spinner />}
          <p>
            <strong>{title}</strong> {detail}
          </p>
          {action && <Button onClick={() => close(id, 'act')}>{action.name}</Button>}
          {!isBusy && <IconButton icon={X} label="Dismiss" onClick={() => close(id)} />}
        </div>
      ))}
    </section>
  );
}
