import { Dialog } from '../controls/dialog.tsx';
import { passwordRequests } from '../state/sources.ts';
import { useStore } from '../state/store.ts';

export function PasswordDialog() {
  const request = useStore(passwordRequests).at(0);
  if (!request) return null;
  const { id, name, reason, answer } = request;
  return (
    <Dialog
      key={id}
      title={name}
      accept="Open"
      onClose={(fields) => answer(fields && (fields.get('password') as string))}
    >
      <p>{reason}</p>
      <div className="fields">
        <label>
          Password
          <input name="password" type="password" autoComplete="off" required />
        </label>
        <p className="hint">It is never stored, so you will be asked again after a reload.</p>
      </div>
    </Dialog>
  );
}
